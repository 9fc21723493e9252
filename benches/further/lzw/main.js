let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function generate(size) {
  const words = ["the ", "quick ", "brown ", "fox ", "jumps ", "over ", "a ", "lazy ", "dog ", "and ", "runs ", "away. "];
  let text = "";
  while (text.length < size) text += words[randomBelow(12)];
  return text;
}
function compress(text) {
  const table = new Map(), codes = [];
  while (table.size < 128) table.set(String.fromCharCode(table.size), table.size);
  let phrase = "";
  for (let i = 0; i < text.length; i++) {
    const longer = phrase + text[i];
    if (table.has(longer)) {
      phrase = longer;
    } else {
      codes.push(table.get(phrase));
      table.set(longer, table.size);
      phrase = text[i];
    }
  }
  codes.push(table.get(phrase));
  return codes;
}
function expand(codes) {
  const phrases = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  let previous = phrases[codes[0]], text = previous;
  for (let i = 1; i < codes.length; i++) {
    const phrase = codes[i] < phrases.length ? phrases[codes[i]] : previous + previous[0];
    text += phrase;
    phrases.push(previous + phrase[0]);
    previous = phrase;
  }
  return text;
}
let total = 0;
for (let n = Number(process.argv[2]); n > 0; n--) {
  const text = generate(200000), codes = compress(text);
  if (expand(codes) === text) total += codes.length;
}
console.log("codes " + total);
