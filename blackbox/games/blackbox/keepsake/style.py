"""The keepsake's stylesheet. It must look the same in twenty years, so it loads nothing."""

STYLE = """
:root { --ground: #090a0b; --ink: #d9d0bc; --dim: #968e7b; --rule: #3d3a2e; --amber: #ffb347;
        --red: #ff5c4a; --green: #63e6a0; color-scheme: dark; }
@media print {
  :root { --ground: #fff; --ink: #1d1b16; --dim: #635c4d; --rule: #b9b2a1; --amber: #8f5200;
          --red: #a82a1b; --green: #14693e; color-scheme: light; font-size: 10.5pt; }
  html main { padding-block: 0; gap: 2rem; }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
body { background: var(--ground); color: var(--ink); overflow-wrap: anywhere;
       font: .875rem/1.55 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
main { display: grid; gap: 3.5rem; max-width: 46rem; margin: auto; padding: 4rem 1.25rem; }
header, section { display: grid; gap: 1.1rem; }
header > p, h2, h3, figcaption { color: var(--dim); font-size: .75rem; font-weight: 400;
       letter-spacing: .16em; text-transform: uppercase; }
section > h2 { padding-bottom: .5rem; border-bottom: 1px solid var(--rule); break-after: avoid; }
h1, .prose, .card b { font-family: "Iowan Old Style", Palatino, "Palatino Linotype", Georgia, serif;
       font-weight: 400; }
h1 { margin-bottom: 1rem; color: var(--amber); font-size: clamp(2.4rem, 9vw, 4rem);
     line-height: 1.1; }
h1 bdi { display: inline-block; }
h1 i { color: var(--dim); font-size: .55em; }
.prose { font-size: 1.2rem; line-height: 1.5; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 1rem; }
.card { display: grid; align-content: start; gap: .2rem; padding: 1rem 1.2rem;
        border: 1px solid var(--rule); break-inside: avoid; }
.card b { font-size: 1.5rem; }
.card .prose { color: var(--dim); font-size: 1.05rem; }
.working { --tone: var(--green); }
.failed { --tone: var(--red); }
.unfinished { --tone: var(--dim); }
.roll b { color: var(--tone); font: 700 3.5rem/1.1 ui-monospace, Menlo, Consolas, monospace; }
.line { display: grid; gap: .45rem; font-size: .75rem; break-inside: avoid; }
.ends { position: relative; display: flex; justify-content: space-between; padding-bottom: .4rem;
        border-bottom: 2px solid var(--amber); color: var(--amber); }
.ends::after { content: ""; position: absolute; right: 0; bottom: -7px; border-radius: 50%;
               border: 6px solid var(--red); }
.line > [style] span { display: block; margin-left: var(--from); }
.line > .late span { margin: 0 calc(100% - var(--to)) 0 0; text-align: right; }
.work { color: var(--tone); }
.work::before { content: ""; display: block; width: calc(var(--to) - var(--from)); min-width: 2px;
                margin-left: var(--from); border-top: 5px solid; }
.work.unfinished::before { border-top-style: dotted; }
.mark span { padding-inline: .4rem; border-left: 2px solid var(--amber); }
.mark.late span { border-right: 2px solid var(--amber); border-left: 0; }
figure { padding-left: 1.2rem; border-left: 2px solid var(--amber); break-inside: avoid; }
blockquote { font-style: italic; white-space: pre-line; }
figcaption { margin-top: .4rem; }
ol { display: grid; gap: .3rem; padding: 0; }
li { display: grid; grid-template-columns: 5ch 1fr; gap: 1.2rem; break-inside: avoid; }
time { color: var(--amber); text-align: right; }
small, footer { color: var(--dim); font-size: .75rem; }
.secret span { font-style: italic; }

[hidden], #player:not(.begun) .deck, .begun #play, #player:not(.voiced) .lamps, #trouble:empty {
  display: none !important; }
#player { max-width: 46rem; margin: auto; padding: 1.25rem 1.25rem 0; justify-items: start; }
#player:is(.voiced, .begun) { max-width: 60rem; min-height: 100vh; min-height: 100dvh;
                              padding-block: 1rem; place-items: center; }
button, .controls a { min-height: 44px; padding: .6rem 1rem; border: 1px solid var(--rule);
       background: none; color: var(--amber); font: inherit; text-align: center;
       text-decoration: none; cursor: pointer; }
#play { padding-inline: 2rem; border-color: var(--amber); letter-spacing: .16em; }
:focus-visible { outline: 2px solid var(--amber); outline-offset: 2px; }
.deck { display: grid; grid-template-rows: 1fr auto auto; gap: .6rem; place-self: stretch; }
.board { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));
         gap: .6rem 3rem; place-content: center; }
.cut .board { visibility: hidden; }
.instruments { display: grid; grid-template-columns: 1fr auto; gap: .3rem; align-content: start; }
.instruments > :not(#countdown, .pulse) { grid-column: 1 / -1; }
#countdown { color: var(--amber); font-size: clamp(3rem, 12vmin, 6rem); font-weight: 700;
             line-height: 1; white-space: nowrap; }
.last-minute #countdown { color: var(--red); }
.lamps { display: flex; gap: 1.5rem; color: var(--dim); }
.lamps b { font-weight: 400; transition: color .8s; }
.lamps b::before { content: "● "; }
.lamps .speaking { color: var(--green); transition: none; }
.work-now { display: grid; min-height: 6.2rem; }
.work-now .card { grid-area: 1 / 1; align-content: center; padding: .4rem .9rem;
                  background: var(--ground); }
.work-now .roll { z-index: 1; grid-template-columns: auto 1fr; gap: 0 1rem; align-items: center; }
.work-now .roll h3 { grid-column: 1 / -1; }
.bar { height: 5px; margin-top: .5rem; background: var(--amber);
       width: min(100%, (var(--now) - var(--begun)) / var(--lasts) * 100%); }
.pulse { display: grid; grid-area: 2 / 2; align-content: center; width: 7.5rem;
         color: var(--green); font-size: .75rem; }
.pulse path { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-dasharray: 1; }
@media (prefers-reduced-motion: no-preference) {
  .playing .pulse path { animation: beat calc(60s / var(--beats)) linear infinite; }
}
@keyframes beat { from { stroke-dashoffset: 1; } 60% { stroke-dashoffset: 0; opacity: 1; }
                  to { opacity: .15; } }
.rows { font-size: clamp(.6875rem, 1.9vmin, .875rem); line-height: 1.45; }
.rows p { display: flex; justify-content: space-between; gap: 1rem; }
.rows span + span { flex: none; }
@media (max-height: 540px), (max-width: 44rem) and (max-height: 760px) {
  .rows .far { display: none; }
}
.repairing { background: #2a2113; }
.amber { color: var(--amber); }
.red, #trouble { color: var(--red); }
.green { color: var(--green); }
.dim { color: var(--dim); }
.captions { display: grid; height: min(4.6rem, 13vh); overflow: auto; font-size: 1rem; }
.captions p { grid-area: 1 / 1; background: var(--ground); }
.controls { display: grid; grid-template-columns: repeat(4, auto); gap: .4rem; }
.controls > :is(button, a) { padding-inline: .3rem; }
.controls input, .controls small { grid-column: 1 / -1; }
.controls input { height: 44px; accent-color: var(--amber); }
@media (hover: none) { .controls small { display: none; } }
@media print { #player { display: none; } }
"""
