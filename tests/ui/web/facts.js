// Gives Node the facts that a relay writes into the page. Import it before any of the page's modules.

import { execFileSync } from "node:child_process";

const PRINT = "import json, ui.web.site as site; print(json.dumps(site.shared_facts()))";
const textContent = execFileSync("python", ["-c", PRINT], { encoding: "utf8" });

globalThis.document = { getElementById: () => ({ textContent }) };
