// What a reader has answered, kept in their browser. A question's record holds:
//   result  "right", "missed" or "started", at the last try that counted
//   parts   how many parts were right at that try, and how many there are
//   turn    which of its draws comes next
//   misses  how often it has been missed
//   due     the day on which a missed question comes back, and `step`, how often it has since been right
//   day, draw, at  when it was last answered, and with which numbers
// Only `result` and `turn` are in every record.
window.lkProgress = (() => {
  const root = new URL("../../", document.currentScript.src).href;
  const GAPS = [1, 3, 7]; // days before a missed question returns, until it has been right after each
  const FORMAT = "lecturekit practice";
  const unstored = {}; // lasts only as long as the page, if the browser forbids storage

  function read(name) {
    try {
      return unstored[name] ?? JSON.parse(localStorage.getItem(`lecturekit ${name} ${new URL(root).pathname}`));
    } catch {
      return null;
    }
  }

  function write(name, value) {
    try {
      localStorage.setItem(`lecturekit ${name} ${new URL(root).pathname}`, JSON.stringify(value));
    } catch {
      unstored[name] = value;
    }
  }

  // Read afresh each time, since another tab may have moved on.
  const all = () => read("practice") ?? {};
  const today = () => Math.floor((Date.now() / 6e4 - new Date().getTimezoneOffset()) / 1440);

  function of(name) {
    const record = { turn: 0, ...all()[name] };
    if (!record.result || record.at) return record;
    // With no date, its numbers have been seen and a miss is due at once.
    return { ...record, turn: record.turn + 1, at: 1, ...(record.result === "missed" && { misses: 1, due: 0 }) };
  }

  const put = (name, record) => write("practice", { ...all(), [name]: record });

  // Gives a function to call with the parts' verdicts so far. It may be called again as they change.
  function attempt(name, draw, count, turn) {
    let before;
    return (verdicts) => {
      before ??= of(name);
      const right = verdicts.filter(Boolean).length;
      const now = { ...before, turn: turn ?? before.turn, at: Date.now() };
      const tried = { ...now, day: today(), draw, parts: [right, count] };
      const isRepeat = before.draw === draw && before.day === today(); // with its solution fresh in mind
      if (verdicts.includes(false)) put(name, { ...tried, result: "missed", misses: (before.misses ?? 0) + 1, due: today() + GAPS[0], step: 0 });
      else if (right < count) put(name, ["right", "missed"].includes(before.result) ? now : { ...tried, result: "started" });
      else if (isRepeat && before.result === "missed") put(name, now);
      else if (before.due <= today()) {
        const step = (before.step ?? 0) + 1;
        put(name, { ...tried, result: "right", step, due: step < GAPS.length ? today() + GAPS[step] : undefined });
      } else put(name, { ...tried, result: "right" });
    };
  }

  // Of two records of a question, the later is kept.
  function merge(records) {
    const mine = all();
    const time = (record) => record?.at ?? (record?.result ? 1 : 0);
    const newer = Object.entries(records).filter(([name, record]) => !mine[name] || time(record) > time(mine[name]));
    write("practice", { ...mine, ...Object.fromEntries(newer) });
    return newer.length;
  }

  function forget(names) {
    const records = Object.entries(all());
    const gone = records.filter(([name, record]) => names.includes(name) && record.result);
    write("forgotten", { ...read("forgotten"), ...Object.fromEntries(gone) });
    write("practice", Object.fromEntries(records.filter(([name]) => !names.includes(name))));
  }

  const canRestore = (names) => names.some((name) => read("forgotten")?.[name]);

  function restore(names) {
    const records = Object.entries(read("forgotten") ?? {});
    merge(Object.fromEntries(records.filter(([name]) => names.includes(name))));
    write("forgotten", Object.fromEntries(records.filter(([name]) => !names.includes(name))));
  }

  // Gives how many records were taken from the text of a saved file, and throws if it is no such file.
  function load(text) {
    const { format, progress } = JSON.parse(text);
    const isSound = (record) =>
      [undefined, "right", "missed", "started"].includes(record.result) &&
      ["turn", "misses", "due", "step", "day", "at"].every((key) => Number.isInteger(record[key] ?? 0) && !(record[key] < 0));
    if (format !== FORMAT || !Object.values(progress).every(isSound)) throw new TypeError("not a file of progress");
    return merge(progress);
  }

  return {
    ...{ root, read, write, all, of, attempt, forget, canRestore, restore, load },
    isDue: (name) => of(name).due <= today(),
    skip: (name, turn) => put(name, { ...of(name), turn }),
    save: () => JSON.stringify({ format: FORMAT, progress: all() }),
  };
})();
