// Conway's game on a torus, with a census of the rows.
function Board(size) {
  this.size = size;
  this.rows = [];
  for (var y = 0; y < size; y++) {
    this.rows.push([]);
    for (var x = 0; x < size; x++) this.rows[y].push((x * x + y * 7 + x * y) % 5 < 2 ? 1 : 0);
  }
}
Board.prototype.at = function (x, y) { return this.rows[(y + this.size) % this.size][(x + this.size) % this.size]; };
Board.prototype.step = function () {
  var board = this;
  this.rows = this.rows.map(function (row, y) {
    return row.map(function (cell, x) {
      var around = -cell;
      for (var dy = -1; dy <= 1; dy++) for (var dx = -1; dx <= 1; dx++) around += board.at(x + dx, y + dy);
      return around === 3 || (around === 2 && cell) ? 1 : 0;
    });
  });
};

var board = new Board(48), census = {};
for (var turn = 0; turn < 80; turn++) {
  board.step();
  board.rows.forEach(function (row) {
    var key = row.join("").replace(/0+/g, ".");
    census[key] = (census[key] || 0) + 1;
  });
}
print(Object.keys(census).sort().length + " kinds of row");
