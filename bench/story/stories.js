// Writes one generated story both as a memcard script and as ink.

/** @typedef {{sections: number, lines: number, options: number, logic: boolean}} Shape */

/** xorshift32 from seed 1. */
export function randomSource() {
  let state = 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

const speakers = ["Mara", "Pilot", "Keeper", "Ilse"];
const words = `the a of to and in fog ferry harbour light rope bell tide ticket island morning never always
  quiet north lantern salt winter letter crossing perhaps nobody water remember late`.split(/\s+/);

/**
 * With `logic`, every fourth line follows an assignment, stands in a condition and shows a variable.
 * @param {Shape} shape
 */
export function writeStory({ sections, lines, options, logic }) {
  const random = randomSource();
  /** @param {number} count */
  const phrase = (count) => Array.from({ length: count }, () => words[random() % words.length]).join(" ");
  const variables = logic ? Array.from({ length: 20 }, (_, i) => `VAR v${i} = ${i}`) : [];
  const memcard = [...variables];
  const ink = [...variables, "-> s0"];
  for (let section = 0; section < sections; ++section) {
    memcard.push(`#s${section}`);
    ink.push(`=== s${section} ===`);
    for (let line = 0; line < lines; ++line) {
      const text = `${speakers[random() % speakers.length]}: ${phrase(5 + (random() % 8))}`;
      if (logic && line % 4 === 3) {
        const name = `v${random() % variables.length}`;
        const sum = `${name} = (${name} * 7 + ${line}) % 100`;
        memcard.push(`SET ${sum}`, `IF ${name} > 30`, `${text} {${name}}.`, "END IF");
        ink.push(`~ ${sum}`, `{ ${name} > 30:`, `${text} {${name}}.`, "}");
      } else {
        memcard.push(`${text}.`);
        ink.push(`${text}.`);
      }
    }
    memcard.push("DECISION");
    for (let option = 0; option < options; ++option) {
      const [text, target] = [phrase(3), `s${random() % sections}`];
      memcard.push(`- ${text}, ${target}`);
      ink.push(`+ [${text}] -> ${target}`);
    }
  }
  // ink counts visits only to the knots that a script asks about. memcard always counts them.
  ink.push("=== counted ===", ...Array.from({ length: sections }, (_, section) => `{s${section}}`), "-> END");
  return { memcard: memcard.join("\n"), ink: ink.join("\n") };
}
