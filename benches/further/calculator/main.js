let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function generate(depth) {
  if (depth === 0) return randomBelow(3) === 0 ? "width" : "" + randomBelow(1000);
  return "(" + generate(depth - 1) + " " + "+-*"[randomBelow(3)] + " " + generate(depth - 1) + ")";
}
const isDigit = (c) => c >= "0" && c <= "9";
const isLetter = (c) => c >= "a" && c <= "z";
function lex(text) {
  const tokens = [];
  for (let i = 0; i < text.length;) {
    const c = text[i];
    let word = "";
    if (isDigit(c)) {
      while (isDigit(text[i])) word += text[i++];
      tokens.push(["number", Number(word)]);
    } else if (isLetter(c)) {
      while (isLetter(text[i])) word += text[i++];
      tokens.push(["name", word]);
    } else {
      if (c !== " ") tokens.push(["symbol", c]);
      i++;
    }
  }
  return tokens;
}
function parse(tokens, p) {
  if (tokens[p][0] !== "symbol") return [tokens[p], p + 1];
  const left = parse(tokens, p + 1), right = parse(tokens, left[1] + 1);
  return [["binary", tokens[left[1]][1], left[0], right[0]], right[1] + 1];
}
function compile(tree, code) {
  if (tree[0] === "number") code.push(["push", tree[1]]);
  else if (tree[0] === "name") code.push(["load", tree[1]]);
  else compile(tree[3], compile(tree[2], code)).push(["apply", tree[1]]);
  return code;
}
function execute(code, width) {
  const stack = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  let top = -1;
  for (const instruction of code) {
    if (instruction[0] === "push") stack[++top] = instruction[1];
    else if (instruction[0] === "load") stack[++top] = width;
    else {
      const b = stack[top--], a = stack[top];
      stack[top] = (instruction[1] === "+" ? a + b : instruction[1] === "-" ? a - b + 10007 : a * b) % 10007;
    }
  }
  return stack[0];
}
let total = 0;
for (let n = Number(process.argv[2]); n > 0; n--) {
  const code = compile(parse(lex(generate(9)), 0)[0], []);
  for (let width = 0; width < 5; width++) total += execute(code, width);
}
console.log("total " + total);
