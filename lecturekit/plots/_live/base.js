// What the live figures share: axes, handles, controls and a readout.
// A figure is a function that builds its controls and returns another, which draws and returns the results.
window.lkLive ??= (() => {
  const figures = {};
  const MARGIN = { left: 50, right: 16, top: 14, bottom: 40 };

  function make(tag, attributes, parent, text) {
    const inPicture = tag === "svg" || parent instanceof SVGElement;
    const element = inPicture ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (text !== undefined) element.textContent = text;
    return parent.appendChild(element);
  }

  const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const mean = (values) => sum(values) / values.length;
  const range = (count) => Array.from({ length: count }, (_, index) => index);
  const grid = ([low, high], count = 161) => range(count).map((i) => low + ((high - low) * i) / (count - 1));
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

  // Least squares, by projecting y on polynomials made orthogonal over the data.
  function polynomialFit(x, y, degree) {
    const dot = (a, b) => sum(a.map((value, i) => value * b[i]));
    const steps = [];
    let [older, column] = [x.map(() => 0), x.map(() => 1)];
    for (let d = 0; d <= degree; d++) {
      const size = dot(column, column);
      const shift = dot(x, column.map((value) => value * value)) / size;
      const shrink = d ? size / dot(older, older) : 0;
      steps.push({ shift, shrink, weight: dot(y, column) / size });
      [older, column] = [column, column.map((value, i) => (x[i] - shift) * value - shrink * older[i])];
    }
    return (at) => {
      let [before, value, total] = [0, 1, 0];
      for (const { shift, shrink, weight } of steps) {
        total += weight * value;
        [before, value] = [value, (at - shift) * value - shrink * before];
      }
      return total;
    };
  }

  function ticks([low, high], most) {
    const rough = (high - low) / most;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const first = Math.ceil(low / step - 1e-9);
    return range(Math.floor(high / step + 1e-9) - first + 1).map((i) => +((first + i) * step).toPrecision(6));
  }

  // Drawn in real pixels, so that the text keeps its size on a phone.
  class Plot {
    constructor(figure, options) {
      Object.assign(this, { figure, height: 250, handles: [] }, options);
      this.frame = make("div", { class: "lk-plot" }, figure.plots);
      this.svg = make("svg", { "aria-hidden": true, width: "100%", height: this.height }, this.frame);
    }

    px(x) {
      return MARGIN.left + ((x - this.x[0]) / (this.x[1] - this.x[0])) * this.inner[0];
    }

    py(y) {
      return MARGIN.top + ((this.y[1] - y) / (this.y[1] - this.y[0])) * this.inner[1];
    }

    clear() {
      this.inner = [Math.max(this.frame.clientWidth, 200) - MARGIN.left - MARGIN.right, this.height - MARGIN.top - MARGIN.bottom];
      const [svg, left, bottom] = [this.svg, MARGIN.left, this.py(this.y[0])];
      svg.replaceChildren();
      const rule = `M${left},${this.ylabel ? MARGIN.top : bottom}V${bottom}H${this.px(this.x[1])}`;
      make("path", { class: "lk-axis", d: rule }, svg);
      for (const x of ticks(this.x, this.inner[0] / 55)) make("text", { x: this.px(x), y: bottom + 16 }, svg, x);
      for (const y of this.ylabel ? ticks(this.y, 5) : []) {
        make("text", { x: left - 5, y: this.py(y) + 4, class: "lk-end" }, svg, y);
      }
      make("text", { x: this.px(mean(this.x)), y: bottom + 35 }, svg, this.xlabel);
      make("text", { transform: `translate(11,${this.py(mean(this.y))}) rotate(-90)` }, svg, this.ylabel ?? "");
      // A nested picture clips whatever leaves the axes.
      const box = [left - 6, MARGIN.top - 12, this.inner[0] + 18, this.inner[1] + 16];
      this.marks = make("svg", { x: box[0], y: box[1], width: box[2], height: box[3], viewBox: box.join(" ") }, svg);
    }

    // Give both axes one scale, so that right angles look right, and show at least `span` round `middle` on each.
    squareUp(middle, span) {
      [this.x, this.y] = this.inner.map((pixels) => [-0.5, 0.5].map((end) => middle + (end * span * pixels) / Math.min(...this.inner)));
      this.clear();
    }

    line(points, style) {
      const far = [-1e4, 1e4];
      const d = points.map(([x, y], i) => `${i ? "L" : "M"}${this.px(x).toFixed(1)},${clamp(this.py(y), far).toFixed(1)}`);
      make("path", { d: d.join(""), class: style }, this.marks);
    }

    curve(f, style, span = this.x) {
      this.line(grid(span).map((x) => [x, f(x)]), style);
    }

    area(f, span, style) {
      this.line([[span[0], this.y[0]], ...grid(span).map((x) => [x, f(x)]), [span[1], this.y[0]]], `lk-area ${style}`);
    }

    upright(x, style = "lk-guide") {
      this.line(this.y.map((y) => [x, y]), style);
    }

    dot(x, y, style, r = 4) {
      make("circle", { cx: this.px(x), cy: this.py(y), r, class: `lk-dot ${style}` }, this.marks);
    }

    text(x, y, words, style = "") {
      make("text", { x: this.px(x), y: this.py(y), class: style }, this.marks, words);
    }

    // Something to drag, or to move with the arrow keys. `step` is zero along an axis on which it is fixed.
    handle({ label, get, set, step, style = "lk-data", sign = "", onFocus }) {
      const attributes = { class: `lk-handle ${style}`, tabindex: 0, role: "slider", "aria-label": label };
      const element = make("div", attributes, this.frame);
      make("span", {}, element, sign);
      const move = (...to) => {
        const snap = (value, i) => (step[i] ? +(Math.round(clamp(value, [this.x, this.y][i]) / step[i]) * step[i]).toFixed(9) : get()[i]);
        set(...to.map(snap));
        this.figure.update();
      };
      element.addEventListener("pointerdown", (event) => {
        element.setPointerCapture(event.pointerId);
        element.focus({ preventScroll: true });
      });
      element.addEventListener("pointermove", (event) => {
        if (!element.hasPointerCapture(event.pointerId)) return;
        const box = this.frame.getBoundingClientRect();
        const zoom = box.width / this.frame.offsetWidth; // a deck scales its slides
        const across = ((event.clientX - box.left) / zoom - MARGIN.left) / this.inner[0];
        const down = ((event.clientY - box.top) / zoom - MARGIN.top) / this.inner[1];
        move(this.x[0] + across * (this.x[1] - this.x[0]), this.y[1] - down * (this.y[1] - this.y[0]));
      });
      element.addEventListener("keydown", (event) => {
        const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
        if (!way) return;
        event.preventDefault();
        event.stopPropagation();
        const along = step[0] && step[1] ? way : [sum(way), sum(way)];
        move(...get().map((value, i) => value + along[i] * step[i] * (event.shiftKey ? 10 : 1)));
      });
      element.addEventListener("focus", () => {
        onFocus?.();
        this.figure.update();
      });
      this.handles.push(() => {
        const [x, y] = get();
        const axis = step[0] ? 0 : 1;
        const [low, high] = [this.x, this.y][axis];
        element.style.cssText = `left:${this.px(x)}px;top:${this.py(y)}px`;
        const words = [x, y].filter((_, i) => step[i]).map((value) => +value.toFixed(3));
        const values = { min: low, max: high, now: [x, y][axis], text: words.join(", ") };
        for (const [name, value] of Object.entries(values)) element.setAttribute(`aria-value${name}`, value);
      });
    }
  }

  class Figure {
    constructor(root) {
      this.root = root;
      this.stage = make("div", { class: "lk-stage tex2jax_ignore mathjax_ignore", "data-lm-suppress-shortcuts": true }, root);
      this.start();
      new ResizeObserver(() => this.update()).observe(root);
    }

    start() {
      this.stage.replaceChildren();
      this.axes = [];
      [this.legend, this.plots, this.controls, this.readout] = ["key", "plots", "controls", "readout"].map((name) =>
        make("div", { class: `lk-${name}` }, this.stage),
      );
      this.readout.setAttribute("role", "status");
      this.state = this.root.lkState = JSON.parse(this.root.dataset.state);
      this.draw = figures[this.root.dataset.live](this, this.state);
      const reset = this.button("Start again", () => this.start().focus());
      this.root.classList.add("lk-running");
      this.update();
      return reset;
    }

    update() {
      for (const plot of this.axes) plot.clear();
      const results = Object.entries(this.draw()).map(([name, value]) => {
        const digits = typeof value === "number" && !Number.isInteger(value);
        return [name, Number.isNaN(value) ? "none yet" : digits ? value.toFixed(3) : String(value)];
      });
      for (const plot of this.axes) for (const place of plot.handles) place();
      if (this.readout.textContent === results.map((pair) => pair.join(" ")).join("")) return; // or it is read out again
      this.readout.replaceChildren();
      for (const [name, value] of results) make("b", {}, make("span", {}, this.readout, `${name} `), value);
    }

    plot(options) {
      this.axes.push(new Plot(this, options));
      return this.axes.at(-1);
    }

    key(entries) {
      for (const [words, style] of Object.entries(entries)) {
        const item = make("span", {}, this.legend);
        const d = style.includes("lk-area") ? "M0,1H22V11H0Z" : "M0,6H22";
        make("path", { d, class: style }, make("svg", { width: 22, height: 12, "aria-hidden": true }, item));
        item.append(words);
      }
    }

    button(words, action, parent = this.controls) {
      const button = make("button", { type: "button" }, parent, words);
      button.addEventListener("click", () => {
        action();
        this.update();
      });
      return button;
    }

    // A slider over `values` that sets `state[name]`.
    setting(name, words, values, onChange) {
      const label = make("label", {}, this.controls, words);
      const limits = { min: 0, max: values.length - 1, value: values.indexOf(this.state[name]) };
      const input = make("input", { type: "range", "aria-valuetext": this.state[name], ...limits }, label);
      const shown = make("b", { "aria-hidden": true }, label, this.state[name]);
      input.addEventListener("input", () => {
        shown.textContent = input.ariaValueText = this.state[name] = values[input.value];
        onChange?.();
        this.update();
      });
    }
  }

  function mount() {
    for (const root of document.querySelectorAll("[data-live]")) {
      if (figures[root.dataset.live] && !root.lkState) {
        root.querySelector(".lk-stage")?.remove(); // a copy of a running figure has its marks but no life
        new Figure(root);
      }
    }
  }

  function define(name, build) {
    figures[name] = build;
    mount();
    // The figure may not be in the page yet.
    document.addEventListener("DOMContentLoaded", mount);
    setTimeout(mount, 200);
  }

  return { define, mount, make, sum, mean, range, grid, normal, polynomialFit };
})();
