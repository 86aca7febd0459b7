import { computed, effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { linkTo, state, type View } from "./link.js";
import { OtherWork } from "./status.js";

type Content = () => JSX.Element;

/** Each view's code is fetched when it is first opened. */
const VIEWS: Record<View, { name: string; load(): Promise<Content> }> = {
  table: { name: "Table", load: async () => (await import("./table/view.js")).TableView },
  search: { name: "Search", load: async () => (await import("./search/view.js")).SearchView },
  play: { name: "Play", load: async () => (await import("./play/view.js")).PlayView },
  benchmark: {
    name: "Benchmark",
    load: async () => (await import("./benchmark.js")).BenchmarkView,
  },
};

const loaded = signal<Partial<Record<View, Content>>>({});
const shownView = computed(() => state.value.view);

const NotLoaded: Content = () => (
  <p class="error">This view could not be fetched. Check the connection, and reload the page.</p>
);

effect(() => {
  const view = shownView.value;
  document.title = `${VIEWS[view].name} · grundy`;
  VIEWS[view]
    .load()
    .catch(() => NotLoaded)
    .then((content) => {
      loaded.value = { ...loaded.value, [view]: content };
    });
});

function Page(): JSX.Element {
  const { view: shown, fields } = state.value;
  const Shown = loaded.value[shown];
  return (
    <>
      <header>
        <h1>grundy</h1>
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as View[]).map((view) => (
            <a
              key={view}
              href={linkTo(view, fields[view])}
              aria-current={view === shown ? "page" : undefined}
            >
              {VIEWS[view].name}
            </a>
          ))}
          <a href="manual/README.html">Manual</a>
        </nav>
      </header>
      <main>
        <section key={shown} id={shown}>
          {Shown ? <Shown /> : <p class="note">Loading…</p>}
        </section>
      </main>
      <footer class="note">
        <a href="LICENCES.txt">Licences of the code that this page includes</a>
      </footer>
      <OtherWork />
    </>
  );
}

render(<Page />, document.getElementById("page") as HTMLElement);
