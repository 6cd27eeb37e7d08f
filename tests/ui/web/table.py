"""A player at a table game's page, who takes whatever the screen suggests."""

import asyncio

# It touches only what is on screen, and says what it pressed.
PRESS_THE_OBVIOUS = """(avoid) => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.offsetParent && !each.disabled);
  const choices = shown(".choices .button:not(.barred, .hold)").filter(
    (each) => !new RegExp(avoid).test(each.ariaLabel),
  );
  const [next] = [
    ...shown(".table-moment .button, .form-foot .button"),
    ...choices.filter((each) => each.matches(".lit")),
    ...choices,
  ];
  next?.click();
  return next?.ariaLabel ?? "";
}"""
ASIDE = "Lines and Veils|Back"


async def press_the_obvious(phone, avoid=ASIDE):
    pressed = await phone.run(PRESS_THE_OBVIOUS, avoid)
    await asyncio.sleep(0.02)
    return pressed


async def press(phone, selector, name):
    """Where the same name is also on a sheet, or in the bar."""
    found = phone.page.locator(selector).get_by_role("button", name=name).first
    await phone.run("document.body.classList.remove('just-tapped')")
    await phone.do(found.click())
