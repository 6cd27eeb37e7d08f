// Applies the relay's JSON Patch (RFC 6902), which has only add, remove and replace.

/** @typedef {{op: "add" | "remove" | "replace", path: string, value?: any}} Operation */

/**
 * A copy that shares whatever did not change, so a screen can skip a part by comparing with `===`.
 * @param {any} value
 * @param {Operation[]} patch
 */
export function patched(value, patch) {
  return patch.reduce((node, operation) => {
    const steps = operation.path.split("/").slice(1);
    const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return changed(node, keys, operation);
  }, value);
}

/**
 * @param {any} node
 * @param {string[]} keys
 * @param {Operation} operation
 * @returns {any}
 */
function changed(node, [key, ...rest], operation) {
  if (key === undefined) return operation.value;
  const copy = Array.isArray(node) ? [...node] : { ...node };
  if (rest.length || operation.op === "replace") copy[key] = changed(node[key], rest, operation);
  else if (!Array.isArray(copy) && operation.op === "add") copy[key] = operation.value;
  else if (!Array.isArray(copy)) delete copy[key];
  else if (operation.op === "add") copy.splice(Number(key), 0, operation.value);
  else copy.splice(Number(key), 1);
  return copy;
}
