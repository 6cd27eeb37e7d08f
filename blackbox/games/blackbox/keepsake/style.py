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
.line { position: relative; height: 8.2rem; font-size: .75rem; break-inside: avoid; }
.line > * { position: absolute; white-space: nowrap; }
.ends { inset: 2rem 0 auto; display: flex; justify-content: space-between; padding-top: .3rem;
        border-top: 2px solid var(--amber); color: var(--amber); }
.ends span { z-index: 1; background: var(--ground); }
.ends::after { content: ""; position: absolute; top: -7px; right: -5px; border-radius: 50%;
               border: 6px solid var(--red); }
.work { top: 0; height: 1.7rem; overflow: hidden; border-bottom: 5px solid var(--tone);
        color: var(--tone); }
.work.unfinished { border-bottom-style: dotted; }
.mark { top: 2rem; left: var(--at); padding: calc(1.9rem + var(--tier) * 1.4rem) .4rem 0;
        border-left: 1px solid var(--dim); }
.mark.late { right: calc(100% - var(--at)); left: auto; border-right: 1px solid var(--dim);
             border-left: 0; }
figure { padding-left: 1.2rem; border-left: 2px solid var(--amber); break-inside: avoid; }
blockquote { font-style: italic; white-space: pre-line; }
figcaption { margin-top: .4rem; }
ol { display: grid; gap: .3rem; padding: 0; }
li { display: grid; grid-template-columns: 5ch 1fr; gap: 1.2rem; break-inside: avoid; }
time { color: var(--amber); text-align: right; }
small, footer { color: var(--dim); font-size: .75rem; }
.secret span { font-style: italic; }
"""
