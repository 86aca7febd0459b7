// What a reader does on the page, and what must follow. These run inside each browser, on the page
// in a frame, so that they need no driver. The hash names one, and its fault, if any, is posted back.

import { configure, fireEvent, waitFor, within } from "@testing-library/dom";

configure({ asyncUtilTimeout: 60_000, getElementError: (message) => new Error(message) });

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function same(actual, expected) {
  if (String(actual) !== String(expected)) throw new Error(`${actual} should be ${expected}`);
}

async function open(hash, width = 1000) {
  const frame = Object.assign(document.createElement("iframe"), { width, height: 800 });
  const loaded = () => new Promise((resolve) => frame.addEventListener("load", resolve));
  frame.src = `/index.html#${hash}`;
  document.body.append(frame);
  await loaded();
  const body = () => frame.contentDocument.body;
  const text = () => body().textContent;
  const labelled = (label) => within(body()).getByLabelText(label);
  const page = {
    window: frame.contentWindow,
    all: (selector) => [...body().querySelectorAll(selector)],
    sees: (words) => waitFor(() => same(text().includes(words) ? words : text(), words)),
    lacks: (words) => waitFor(() => same(text().includes(words), false)),
    texts: (selector) => page.all(selector).map(({ textContent }) => textContent),
    /** The text of the next file that the page saves. */
    saved: () =>
      new Promise((resolve) => {
        frame.contentWindow.HTMLAnchorElement.prototype.click = function () {
          resolve(fetch(this.href).then((response) => response.text()));
        };
      }),
    labelled,
    fill: (label, value) => fireEvent.input(labelled(label), { target: { value } }),
    async press(name, selector = "button") {
      const control = await waitFor(() => {
        const [found] = within(body()).getAllByText(name, {
          selector: `${selector}:not(:disabled, [aria-disabled=true])`,
        });
        return found;
      });
      control.click();
      await pause(0);
    },
    /** At shares of a picture's width and height. */
    async tap(selector, across, down) {
      const [drawing] = page.all(selector);
      const { left, top, width, height } = drawing.getBoundingClientRect();
      const point = { clientX: left + across * width, clientY: top + down * height };
      fireEvent.pointerDown(drawing, point);
      fireEvent.pointerUp(drawing, point);
      await pause(0);
    },
    /** Once a picture is drawn: its size, and each pixel's colour. */
    async pixels(selector) {
      await waitFor(() => same(page.all(`${selector}[aria-busy=false]`).length, 1));
      const [canvas] = page.all(`${selector} canvas`);
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      const colours = new Uint32Array(data.buffer);
      return { width, height, at: (x, y) => colours[Math.floor(y) * width + Math.floor(x)] };
    },
    async reload() {
      page.window.location.reload();
      await loaded();
    },
  };
  await page.sees("Benchmark");
  await page.lacks("Loading…");
  return page;
}

export const SCENARIOS = {
  async "a bad or cancelled game takes the old result away"() {
    const page = await open("view=table&game=3,6,14&count=1000");
    await page.sees("Proven: preperiod 0, period 9.");
    page.fill("Game", "<img src=x>");
    await page.press("Compute");
    await waitFor(() => same(/<img/.test(page.all("[name=game] + .error")[0].textContent), true));
    same(page.all("img, #table-result").length, 0);
    page.fill("Game", "squares");
    page.fill("Heaps", "1e9");
    await page.press("Compute");
    await page.sees("1 to 50,000,000 heaps");
    page.fill("Heaps", "5e7");
    await page.press("Compute");
    await page.press("Cancel");
    await page.sees("Cancelled.");
    await page.lacks("Proven");
    await page.press("Start again");
    await page.sees("Computing…");
    await page.press("Cancel");
  },

  async "a bad search or sum takes the old one away"() {
    const page = await open("view=search&kind=subsets&size=2&max=9");
    await page.sees("36 games");
    page.fill("Only where", "perod > 3");
    await page.press("Search");
    await page.sees('"perod" is unknown');
    same(page.all("#records tr").length, 0);
    await page.press("Play", "a");
    await page.sees("Your move.");
    page.fill(/A sum of positions/, "nim@3 + kayels@2");
    await page.press("New game");
    await page.sees('Did you mean "kayles"');
    same(page.all("#heaps li").length, 0);
  },

  async "the period is of what is shown, however few heaps that is"() {
    const page = await open("view=table&game=0.45&count=100");
    page.labelled("Outcomes only").click();
    await page.sees("Proven: preperiod 498, period 20.");
    await page.sees("The greatest value");
    page.fill("Game", "1,3,4");
    await page.press("Compute");
    await page.sees("lose win lose win win win win");
    await page.sees("Losing: 29. Winning: 71.");
    same(/value/i.test(page.all("#table-result")[0].textContent), false);
  },

  async "a known game teaches its rules, its block and a heap's mex"() {
    const page = await open("");
    await page.press("See this example", "a");
    await page.sees("The mex of {1, 2}, the least whole number that is not among them, is 0.");
    fireEvent.change(page.labelled("Gallery"), { target: { value: "kayles" } });
    await page.sees("7 4 1 2 8 1 4 7 2 1 8 2");
    await page.sees("heap 70 has value 6");
    page.all("#numbers button")[3].click();
    await page.sees("take 1 from 3, leaving heaps of 1 and 1: value 0, a winning move");
    page.fill(/Go to heap/, "1e30");
    await page.press("Go");
    await page.sees("000,000 has value 1");
    fireEvent.change(page.labelled("Gallery"), { target: { value: "nim" } });
    await page.sees("Each bar is one value. The tallest has 1 heap.");
    page.fill("Heaps", "3000");
    await page.press("Compute");
    await page.sees("Each bar adds up the heaps of 3 values in a row.");
    await waitFor(() => same(page.texts("#histogram-figure .key > span")[0], " heaps"));
    page.fill("Heaps", "400");
    await page.press("Compute");
    await waitFor(() =>
      same(page.texts("#plot-figure .key")[0].includes("1 across and 2 down"), true),
    );
  },

  async "after long zooming, the link is of the view on screen"() {
    const page = await open("view=table&game=fibonacci&count=1e5");
    await page.sees("The set is infinite");
    for (let step = 0; step < 5; step++) await page.press("Zoom in");
    for (let step = 0; step < 250; step++) await page.press("Right");
    await page.sees("Heaps 62,202 to 62,299");
    await waitFor(() => same(page.window.location.hash.split("&from")[1], "=62202&to=62300"));
    await page.reload();
    await page.sees("Heaps 62,202 to 62,299");
  },

  async "Back, and a change of tab, show the same results"() {
    const page = await open("view=search&ranges=a=1..9;b=a%2B1..30&sort=0-period&limit=150");
    await page.sees("with no period found");
    const status = page.all("[role=status]")[0].textContent;
    same(page.all("#records td")[0].textContent, "1-3");
    same(page.all("#unresolved a").length > 0, true);
    await page.press("Next");
    await waitFor(() => same(page.all("#records td")[0].textContent === "1-3", false));
    const [link] = page.all("#records a");
    link.click();
    await page.sees("Proven");
    page.window.history.back();
    await page.sees(status);
    same(page.all("#records a")[0].textContent, link.textContent);
    await page.press("Table", "a");
    await page.sees("Proven");
    await page.press("Search", "a");
    await page.sees(status);
  },

  async "a game in play survives a change of tab, and a win a reload"() {
    const page = await open("view=play&sum=nim@2+%2B+nim@3&hints=on");
    await page.sees("The values are 2, 3, and their nim-sum is 1.");
    page.all("#heaps li")[1].querySelectorAll(".token")[2].click();
    await page.sees("Engine: in nim@2, take 1 from 2, leaving 1.");
    await page.press("Benchmark", "a");
    await page.press("Play", "a");
    await page.sees("In nim@2, take 1 from 2, leaving 1.");
    page.all("#heaps li:not(#reply)")[1].querySelectorAll(".token")[1].click();
    await page.sees("Engine: in nim@1");
    await page.press("Move");
    await page.sees("so you win");
    await page.reload();
    await page.sees("The engine cannot move, so you win.");
    await page.press("Undo");
    await page.sees("Your move.");
    same(page.all("#log li").length, 4);
  },

  async "two quick taps are one move"() {
    const page = await open("view=play&sum=nim@9+nim@9");
    await page.press("Move");
    await pause(100);
    page.all("#heaps .row button")[0].click();
    await page.sees("Engine:");
    await page.sees("Your move.");
    same(page.all("#log li").length, 2);
  },

  async "in misere play the last mover loses, and a first release's link goes on"() {
    const page = await open("view=play&sum=nim@9&now=kayles@2&misere=on");
    await page.press("Let the engine start");
    await page.sees("Engine: in kayles@2, take 1 from 2, leaving 1.");
    await page.press("Move");
    await page.sees("The engine cannot move, so the engine wins.");
  },

  async "a move is worded as the command words it, and the winning ones come first"() {
    const page = await open("view=table&game=sink:2,5,7&count=99&heap=4");
    const shows = async (hash, first) => {
      page.window.location.hash = `view=table&count=99&${hash}`;
      await waitFor(() => same(page.texts(".options li")[0], first));
    };
    await page.sees("take 5 from 4, leaving nothing: value 0, a winning move");
    await shows(
      "game=take:2&heap=4",
      "take 1 from 4, leaving 3; the reply may take up to 2: value 0, a winning move",
    );
    await shows("game=misere:2,3,7&heap=4", "take 2 from 4, leaving 2: a winning move");
    await shows("game=nim&misere=on&heap=60", "take 59 from 60, leaving 1: a winning move");
    await page.sees("The list is cut after 40 moves.");
    await shows("game=losing:-4,-8:1,11,12&heap=7", "take 11 from 7, leaving -4: a winning move");
    await shows("game=ruler&heap=2", "turn coin 2, leaving TT: value 0, a winning move");
  },

  async "an error stands beside its field, and names no flag"() {
    const page = await open("view=table&game=rule:n-k+for+k+in+1..2/3*n&count=9");
    await waitFor(() => same(page.labelled("Game").value, "rule:n-k for k in 1..2//3*n"));
    page.window.location.hash = "view=table&v=2&game=rule:n-1+if+n==1+or+2&count=9";
    await waitFor(() => same(page.texts("#table-game-error")[0].includes("two meanings"), true));
    page.window.location.hash = "view=search&family=a,b&ranges=a=1..3;b=";
    await waitFor(() => same(page.texts("#search-ranges-error")[0].length > 0, true));
    page.window.location.hash = "view=search&ranges=a=1..3;b=4..9&where=period>1e9";
    await page.sees("No game matched.");
    page.window.location.hash = "view=play&sum=misere:1,2@4";
    await page.sees('tick "Misère"');
    page.window.location.hash = "view=table&game=squares&count=9&heap=1e30";
    await page.sees("The heap lies past");
    await page.lacks("--");
  },

  async "what is typed stays through a redraw and a change of view"() {
    const page = await open("view=table&game=kayles&count=500");
    await page.sees("Go to heap");
    page.fill(/Go to heap/, "77");
    page.fill("Game", "0.1");
    await page.press("Zoom in");
    await page.press("Play", "a");
    await page.sees("Your move.");
    await page.press("Table", "a");
    await page.sees("Go to heap");
    same([page.labelled(/Go to heap/).value, page.labelled("Game").value], "77,0.1");
  },

  async "the plot and the numbers follow each other"() {
    const page = await open("view=table&game=kayles&count=4000&heap=3000");
    await page.press("Zoom in");
    await page.sees("Heaps 2,501 to 3,500");
    same(page.all(".band.chosen").length, 1);
    for (const _ of [1, 2]) await page.press("Left");
    await waitFor(() => same(page.texts("#numbers small")[0], 1501));
    await page.sees("From heap 1,501 to 2,500");
    page.fill(/Go to heap/, "100");
    await page.press("Go");
    await page.sees("Heaps 0 to 999");
  },

  async "a board is zoomed, and a cell shows its winning moves"() {
    const page = await open("view=table&game=wythoff&count=32", 460);
    await page.press("Zoom in");
    await waitFor(() => same(page.all(".written b").length, 256));
    // The board now starts at (8,8).
    await page.tap("#board", 6.5 / 16, 2.5 / 16);
    await page.sees("move from (10,14) to (6,10): value 0, a winning move");
    same(page.all(".mark.chosen").length, 1);
    await page.reload();
    await page.sees("Position (10,14) has value");
    const file = page.saved();
    await page.press("CSV");
    same((await file).split("\n").slice(0, 3), "x,y,value,0,0,0,0,1,1");
    const { scrollWidth, clientWidth } = page.window.document.documentElement;
    same(scrollWidth, clientWidth);
  },

  async "misere play is a control, with the genus and the quotient"() {
    const page = await open("view=table&game=kayles&count=100");
    await page.sees("Proven");
    page.labelled("Misère").click();
    await page.press("Compute");
    await page.sees("The quotient has 40 elements.");
    await page.sees("Losing: 5. Winning: 95.");
    same(page.texts(".genera li")[5].startsWith("heap 54146wild"), true);
  },

  async "a search shows its formula, its groups and its values, and saves the order on screen"() {
    const page = await open("view=search&family=3,5,8,c&ranges=c=9..200&fit=on");
    await page.sees("The lines are the proven formula.");
    same(page.all("#curves polyline").length, 3);
    page.labelled(/Draw the values/).click();
    await page.sees("From 3,5,8,9 at the top");
    page.window.location.hash = "view=search&family=all-but:a,b&ranges=a=1..3;b=4..6&groupBy=a";
    await waitFor(() => same(page.texts("#groups td"), "1,3,2,3,3,3"));
    await page.sees("The ring is round the greatest");
    await page.press("Saltus");
    await page.press("Saltus");
    await waitFor(() => same(page.all("th[aria-sort=ascending]").length, 1));
    const file = page.saved();
    await page.press("CSV");
    const [heading, ...lines] = (await file).trim().split("\n");
    same(heading, "game,preperiod,period,saltus,a,b");
    same(
      lines.map((line) => line.split(",")[0].replace(" ", ",")),
      page.texts("#records a"),
    );
    const saltuses = lines.map((line) => Number(line.split(",")[3]));
    same(
      saltuses,
      saltuses.toSorted((a, b) => a - b),
    );
  },

  async "a search is cancelled from another view, and keeps its rows through Back and a benchmark"() {
    const page = await open("view=search&kind=greatest&max=50");
    await waitFor(() => same(page.all("#records tr").length > 0, true));
    await page.press("Benchmark", "a");
    await waitFor(() => same(page.texts("#other-work:not([hidden])"), "SearchCancel"));
    await page.press("Run");
    await page.press("Search", "a");
    await page.sees("These results are of the first");
    await waitFor(() => same(page.texts("#other-work:not([hidden])"), "BenchmarkCancel"));
    const [first] = page.texts("#records td:nth-child(3)");
    const file = page.saved();
    await page.press(/^CSV of the/);
    same((await file).split("\n")[1].split(",")[2], first.replaceAll(",", ""));
    page.window.history.back();
    await page.sees("not to be trusted");
    await page.press("Cancel");
    page.window.history.forward();
    await page.press("Start again");
    await page.press("Benchmark", "a");
    await page.press("Cancel", "#other-work button");
    await waitFor(() => same(page.all("#other-work:not([hidden])").length, 0));
  },

  async "coins are turned, a queen is moved, and a rule keeps its plus"() {
    const page = await open(
      "view=play&sum=mock-turtles@HTHH%2Bwythoff@(3,4)%2Btake:2x+%2B+1@10&hints=on",
    );
    await page.sees("Your move.");
    await page.sees("take:2x+1@10");
    for (const coin of [2, 4]) {
      page.labelled(new RegExp(`^Coin ${coin}`)).click();
      await pause(0);
    }
    await waitFor(() =>
      same(page.all("#heaps select")[0].selectedOptions[0].text.includes("2, 4"), true),
    );
    await page.press("Move");
    await page.sees("You: in mock-turtles@HTHH, turn coins 2, 4, leaving HHHT.");
    await page.press("Undo");
    await page.lacks("You:");
    await page.sees("Your move.");
    page.labelled("Square (1,2)").click();
    await page.sees("move from (3,4) to (1,2)");
    await waitFor(() => same(page.texts("#reply")[0].startsWith("Engine:"), true));
  },

  async "the engine's turn can be cancelled, and goes on again"() {
    const page = await open("view=play&sum=officers@45&misere=on&first=engine&hints=on");
    await page.press("Cancel");
    await page.press("Start again");
    await page.sees("Engine: in officers@45");
    page.window.location.hash = "view=play&sum=nim@1&misere=on&first=engine&hints=on";
    await page.sees("You cannot move, so you win.");
    await page.lacks("nim-sum is");
  },

  async "on a board, just the positions that lose have the losing colour"() {
    const page = await open("view=table&game=wythoff&count=500&to=40&bottom=40");
    const { width, height, at } = await page.pixels("#board");
    same([width % 40, height % 40], "0,0");
    const golden = (1 + Math.sqrt(5)) / 2;
    const loses = (a, b) => Math.min(a, b) === Math.floor(Math.abs(a - b) * golden);
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++)
        same(
          at(x, y) === at(0, 0),
          loses(Math.floor((40 * x) / width), Math.floor((40 * y) / height)),
        );
    await page.sees("value: 1 to");
    await page.lacks("merged");
    page.fill(/Go to position/, "(300,400)");
    await page.press("Go");
    await waitFor(() => same(page.all(".mark.chosen").length, 1));
    await page.press("All");
    await page.sees("Cells are merged, 2 across and 2 down.");
  },

  async "a family has a row for each game that is kept, with the outcomes if those were asked for"() {
    const page = await open("view=search&family=3,5,8,c&ranges=c=9..400&values=on");
    same((await page.pixels("#family")).height, 392);
    page.fill("Moves", "c");
    page.fill("Ranges", "c=1..100");
    page.fill("Only where", "c%5==0");
    await page.press("Search");
    await page.sees("From 5 at the top to 100.");
    const { width, height, at } = await page.pixels("#family");
    same([width % 200, height % 20], "0,0");
    for (let y = 0; y < height; y++)
      for (let heap = 0; heap < 200; heap++) {
        const move = 5 * (1 + Math.floor((20 * y) / height));
        same(at((heap * width) / 200, y) === at(0, 0), heap % (2 * move) < move);
      }
    await page.tap("#family", 0.51, 0.99);
    await page.sees("Heap 102 has value 1");
    page.window.location.hash = "view=search&family=1,2,c&ranges=c=3..9&outcomes=on&values=on";
    await waitFor(() => same(page.texts("#family-figure .key"), " loses wins"));
  },

  async "a cut list is sorted by searching again, and no unresolved game hides the greatest"() {
    const page = await open("view=search&kind=subsets&size=3&max=128");
    await page.sees("341,376 games");
    await page.press("Preperiod");
    await waitFor(() => same(page.texts("#records td").slice(0, 2), "37,92,128,7,035"));
    page.window.location.hash = "view=search&kind=subsets&size=3&max=60&sort=preperiod&limit=1000";
    await page.sees("The ring is round the greatest, 25,51,53.");
    await page.sees("A cell stands for the games of every c");
  },

  async "huge moves are zoomed from the whole period down to single heaps"() {
    const page = await open("view=table&game=3,5,8,1000000000001&count=100&heap=1000000000002");
    await page.sees("period 1,000,000,000,026.");
    await page.sees("Heaps 0 to 2,000,000,000,044.");
    await page.sees("(1^2 2^3 3^2 0^3 1)^90909090908");
    for (let step = 0; step < 19; step++) await page.press("Zoom in", "#whole-figure button");
    await page.sees("Heaps 999,999,999,999 to 1,000,000,000,006.");
    const { width, height, at } = await page.pixels("#whole");
    const valuesOf = (heap) =>
      [0, 1, 2, 3, 4].filter((value) => at(((heap + 0.5) * width) / 8, height * (0.9 - value / 5)));
    const drawn = [0, 1, 2, 3, 4, 5, 6, 7].map(valuesOf);
    // Below the last move they are those of 3,5,8, and 999,999,999,999 is a multiple of its period.
    same(drawn.slice(0, 2), "0,0");
    await page.tap("#whole", 5.5 / 8, 0.5);
    await page.sees(`Heap 1,000,000,000,004 has value ${drawn[5]}`);
  },

  async "a linear family has its theorem, and another only what is observed"() {
    const page = await open("");
    await page.sees("Proven");
    fireEvent.change(page.labelled("Gallery"), { target: { value: "s,4s,12s+1,16s+1" } });
    await page.sees("56*s^3+52*s^2+9*s+1");
    const file = page.saved();
    await page.press("Download its certificate");
    same(JSON.parse(await file).format, "grundy-law-certificate");
    page.window.location.hash = "view=search&v=2&family=1,c^2&ranges=c=2..40&fit=on";
    await page.sees("Only observed");
    await page.lacks("Theorem");
  },

  async "a slow table comes as it is found, and Cancel keeps it"() {
    const page = await open("view=table&game=dawsons-chess&count=1000&misere=on");
    await page.sees(", of 1,000.");
    await page.sees("heap 29");
    await page.press("Cancel");
    await page.sees("Cancelled.");
    same(page.texts("#numbers b").slice(0, 4), "win,lose,lose,win");
    fireEvent.change(page.labelled("Gallery"), { target: { value: "grundys-game" } });
    await page.sees("Grundy's game, misère");
    await page.sees("No theorem proves");
    await page.lacks("Computing…");
    await page.lacks("again and again");
  },

  async "every example of the help opens"() {
    for (const view of ["table", "search", "play"]) {
      const page = await open(`view=${view}`);
      for (const example of page.texts(".example")) {
        await page.press(example);
        await page.lacks("Computing…");
        same(page.texts(".error").join(""), "");
        await page.lacks("too long");
      }
      const manual = await fetch(page.all(".help a")[0].href);
      same((await manual.text()).includes("<h1 id="), true);
    }
    const licences = await (await fetch("/LICENCES.txt")).text();
    for (const name of ["preact", "d3-array", "comlink"]) same(licences.includes(name), true);
  },

  async "a board in play keeps its size, a new game is clean, and the end is in sight"() {
    const page = await open("view=play&sum=wythoff@(3,9)%2Bmock-turtles@HTHH", 390);
    await page.sees("Your move.");
    page.labelled("Coin 2 T").click();
    await page.sees("No move turns these coins");
    await page.press("New game");
    await page.lacks("No move turns these coins");
    page.labelled("Square (3,4)").click();
    await page.sees("Engine:");
    same(page.all(".square").length, 40);
    page.window.location.hash = "view=play&sum=kayles@2";
    await page.sees("Knock down");
    await page.sees("Your move.");
    page.labelled("Token 1").click();
    await page.press(/^take 2/, ".choices button");
    await waitFor(() => {
      const { top, bottom } = page.all("#end")[0].getBoundingClientRect();
      same(top >= 0 && bottom <= page.window.innerHeight, true);
    });
    page.labelled(/Misère/).click();
    await page.sees("so the engine wins");
  },

  async "the benchmark agrees, and fits a phone"() {
    const page = await open("view=benchmark", 390);
    await page.press("Run");
    await page.sees("Every value agreed.");
    same(page.all("#timings tr").length, 4);
    await page.lacks("not to be trusted");
    const { scrollWidth, clientWidth } = page.window.document.documentElement;
    same(scrollWidth, clientWidth);
  },
};

export async function report(name) {
  const fault = await SCENARIOS[name]().catch((error) => error.message.slice(-3000));
  await fetch("/", { method: "POST", body: JSON.stringify({ fault }) });
}
