let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
class Node {
  constructor(key) {
    this.key = key;
    this.left = this.right = null;
  }
  insert(node) {
    if (node.key < this.key) {
      if (this.left) return this.left.insert(node);
      this.left = node;
    } else {
      if (this.right) return this.right.insert(node);
      this.right = node;
    }
  }
}
const height = (node) => (node ? 1 + Math.max(height(node.left), height(node.right)) : 0);
const n = Number(process.argv[2]);
let root = null, total = 0;
for (let i = 1; i <= n; i++) {
  const node = new Node(randomBelow(1000000));
  if (root) root.insert(node);
  else root = node;
  if (i % 50000 === 0 || i === n) {
    total += height(root);
    root = null;
  }
}
console.log("total " + total);
