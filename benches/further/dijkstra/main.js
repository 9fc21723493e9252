let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function siftUp(heap, size, entry) {
  let i = size;
  if (size === heap.length) heap.push(entry);
  while (i > 0 && heap[(i - 1) >> 1][0] > entry[0]) {
    heap[i] = heap[(i - 1) >> 1];
    i = (i - 1) >> 1;
  }
  heap[i] = entry;
}
function takeLeast(heap, size) {
  const top = heap[0], last = heap[--size];
  let i = 0;
  while (2 * i + 1 < size) {
    let child = 2 * i + 1;
    if (child + 1 < size && heap[child + 1][0] < heap[child][0]) child++;
    if (heap[child][0] >= last[0]) break;
    heap[i] = heap[child];
    i = child;
  }
  heap[i] = last;
  return top;
}
function distances(graph, source) {
  const best = new Int32Array(graph.length).fill(1000000000), heap = [];
  best[source] = 0;
  siftUp(heap, 0, [0, source]);
  for (let size = 1; size > 0;) {
    const entry = takeLeast(heap, size--);
    if (entry[0] !== best[entry[1]]) continue;
    for (const edge of graph[entry[1]]) {
      const distance = entry[0] + edge[1];
      if (distance < best[edge[0]]) {
        best[edge[0]] = distance;
        siftUp(heap, size++, [distance, edge[0]]);
      }
    }
  }
  return best;
}
const graph = [];
while (graph.length < 20000) {
  const edges = [[(graph.length + 1) % 20000, 1000]];
  while (edges.length < 6) edges.push([randomBelow(20000), 1 + randomBelow(1000)]);
  graph.push(edges);
}
let total = 0;
for (let source = 0; source < Number(process.argv[2]); source++) for (const d of distances(graph, source)) total += d;
console.log("total " + total);
