// The page's half of test_cases.py. It reads views and runs of steps, and prints what each shows.

import "../web/facts.js";
import { text } from "node:stream/consumers";
import { Hand } from "../../../ui/web/table/hand.js";
import { Camera } from "../../../ui/web/table/map/camera.js";
import { Pointer } from "../../../ui/web/table/map/pointer.js";
import { named } from "../../../ui/web/table/map/squares.js";
import { News } from "../../../ui/web/table/news.js";
import { find } from "../../../ui/web/table/side/finding.js";

const { views, runs } = JSON.parse(await text(process.stdin));

function play(steps) {
  const [view, script] = views[steps[0][1]];
  const [hand, news] = [new Hand(view, script), new News(view)];
  const [pointer, camera] = [new Pointer(), new Camera()];
  const outcome = (of) => (of && !of.type ? of.id : of);
  const does = {
    view(name, typing) {
      hand.follow(...views[name], typing);
      news.follow(...views[name]);
    },
    pick: (unit) => hand.pick(unit),
    aim: (offer) => hand.aim(offer),
    others: () => hand.listOtherTargets(),
    target: (id) => hand.targets.get(id)?.command,
    point(id) {
      hand.pointed = id;
    },
    read() {
      news.moments.shift();
    },
    find(typed) {
      const [found, rest] = find(hand.script.choices, typed, hand.unit);
      return [...found.map(({ label }) => label), rest];
    },
    press: (square, byMouse) => outcome(pointer.press(named(square), byMouse)),
    drag(unit, square) {
      pointer.held = unit;
      pointer.point(named(square));
      return pointer.drop();
    },
    paint(brush, ...squares) {
      pointer.letGo();
      pointer.brush = brush;
      for (const square of squares) pointer.paintTo(named(square));
      return pointer.drop();
    },
    frame(columns, rows, width, height) {
      Object.assign(camera, { columns, rows, width, height });
    },
    zoom: (cell, x, y) => camera.zoom(cell, x, y),
    pan: (across, down) => camera.pan(across, down),
    show: (squares, least) => camera.show(squares.map(named), least),
    square: (x, y) => camera.squareAt(x, y)?.name,
  };
  return steps.map(([name, ...given]) => {
    const gives = does[name](...given) ?? null;
    if (hand.view.board.map) pointer.follow(hand);
    return {
      gives,
      unit: hand.unit,
      next: hand.nextUnit,
      cue: hand.cue,
      scene: hand.scene?.title ?? "",
      bar: hand.bar(false, false).map(({ choice }) => choice.label),
      keys: hand.bar(false, news.moments.length > 0).map(({ key }) => key ?? ""),
      targets: [...hand.targets].map(([id, { odds }]) => `${id} ${odds ?? ""}`),
      small_print: hand.smallPrint,
      told: news.told,
      sound: news.sound,
      moments: news.moments.map(({ title }) => title),
      caption: pointer.caption(),
      proposal: pointer.proposal()?.label ?? "",
      interest: pointer.interest().map(({ name }) => name),
      camera: [camera.cell, camera.left, camera.top].map(Math.floor),
    };
  });
}

console.log(JSON.stringify(runs.map(play)));
