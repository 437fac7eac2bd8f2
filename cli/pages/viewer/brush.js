// Draws shapes and labels on a map's canvas, in the coordinates of cells.

class Brush {
  /**
   * The labels so far. Here a box's x and y are its centre.
   * @type {Box[]}
   */
  labels = [];

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {TerrainData} map */
  constructor(context, camera, map) {
    this.context = context;
    this.camera = camera;
    this.map = map;
  }

  /** @param {string} name @param {number} width @param {number[]} dashes */
  stroke(name, width, alpha = 1, dashes = []) {
    Object.assign(this.context, { strokeStyle: colour(name), lineWidth: width, globalAlpha: alpha });
    this.context.setLineDash(dashes);
    this.context.stroke();
    this.context.setLineDash([]);
    this.context.globalAlpha = 1;
  }

  /** @param {string} name */
  fill(name, alpha = 1) {
    Object.assign(this.context, { fillStyle: colour(name), globalAlpha: alpha });
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  /** @param {Cell} cell @param {number} pixels */
  circle(cell, pixels) {
    this.context.beginPath();
    this.context.arc(this.camera.screenX(cell.x), this.camera.screenY(cell.y), pixels, 0, 2 * Math.PI);
  }

  /** @param {Cell} cell @param {number} corners @param {number} pixels @param {number} turn a share of a full turn */
  polygon(cell, corners, pixels, turn = 0) {
    const [x, y] = [this.camera.screenX(cell.x), this.camera.screenY(cell.y)];
    this.context.beginPath();
    for (let i = 0; i < corners; ++i) {
      const angle = 2 * Math.PI * (i / corners + turn);
      this.context.lineTo(x + pixels * Math.sin(angle), y - pixels * Math.cos(angle));
    }
    this.context.closePath();
  }

  /** @param {Box} box in cells */
  box([x, y, width, height]) {
    const { camera } = this;
    this.context.rect(camera.screenX(x - 0.5), camera.screenY(y - 0.5), width * camera.scale, height * camera.scale);
  }

  /** @param {Cell} from @param {Cell} to */
  line(from, to) {
    this.context.moveTo(this.camera.screenX(from.x), this.camera.screenY(from.y));
    this.context.lineTo(this.camera.screenX(to.x), this.camera.screenY(to.y));
  }

  /**
   * Traces the outline of exactly the map's cells within a radius.
   * @param {Cell} centre @param {number} radius
   */
  cellsWithin(centre, radius) {
    const { context, camera, map } = this;
    const rows = [];
    for (let y = Math.max(centre.y - radius, 0); y <= Math.min(centre.y + radius, map.height - 1); ++y) {
      const half = Math.ceil(Math.sqrt((radius + 1) ** 2 - (y - centre.y) ** 2)) - 1;
      rows.push({ y, left: Math.max(centre.x - half, 0), right: Math.min(centre.x + half, map.width - 1) });
    }
    /** @param {number} x @param {number[]} ys */
    const side = (x, ...ys) => ys.forEach((y) => context.lineTo(camera.screenX(x), camera.screenY(y)));
    context.beginPath();
    for (const { y, right } of rows) side(right + 0.5, y - 0.5, y + 0.5);
    for (const { y, left } of rows.reverse()) side(left - 0.5, y + 0.5, y - 0.5);
    context.closePath();
  }

  /**
   * Tints and outlines exactly the map's cells in a shape.
   * @param {Shape} shape @param {string} name @param {number} tint the opacity of the fill @param {number[]} dashes
   */
  shade(shape, name, tint, alpha = 1, dashes = []) {
    const { context, map } = this;
    const { cell, radius } = shape;
    if (!shape.cone) {
      this.cellsWithin(cell, radius);
      this.fill(name, tint);
      return this.stroke(name, 1.5, alpha, dashes);
    }
    // A cone's rows may have gaps, so it is traced cell by cell.
    /** @param {number} x @param {number} y */
    const has = (x, y) => x >= 0 && y >= 0 && x < map.width && y < map.height && covers(shape, x, y);
    const cells = [];
    for (let y = Math.max(cell.y - radius, 0); y <= Math.min(cell.y + radius, map.height); ++y) {
      for (let x = Math.max(cell.x - radius, 0); x <= Math.min(cell.x + radius, map.width); ++x)
        if (this.camera.shows({ x, y }, this.camera.scale) && has(x, y)) cells.push([x, y]);
    }
    context.beginPath();
    for (const [x, y] of cells) this.box([x, y, 1, 1]);
    this.fill(name, tint);
    context.beginPath();
    for (const [x, y] of cells) {
      for (const side of [-0.5, 0.5]) {
        if (!has(x + 2 * side, y)) this.line({ x: x + side, y: y - 0.5 }, { x: x + side, y: y + 0.5 });
        if (!has(x, y + 2 * side)) this.line({ x: x - 0.5, y: y + side }, { x: x + 0.5, y: y + side });
      }
    }
    this.stroke(name, 1.5, alpha, dashes);
  }

  /**
   * Draws a bar, such as that of hit points, with its top at the pixel `top`.
   * @param {Cell} cell @param {number} top @param {number} width @param {number} share @param {string} name
   */
  bar(cell, top, width, share, name) {
    const [left, height] = [this.camera.screenX(cell.x) - width / 2, width > 11 ? 3 : 2];
    this.context.fillStyle = colour("faint");
    this.context.fillRect(left, top, width, height);
    this.context.fillStyle = colour(name);
    this.context.fillRect(left, top, share > 0 ? Math.max(width * Math.min(share, 1), 1) : 0, height);
  }

  /**
   * Writes a label, moved from a cell's centre by some pixels, unless an earlier label is in the way.
   * @param {string} text @param {Cell} cell
   */
  label(text, cell, { right = 0, down = 0, name = "ink", size = 11 } = {}) {
    const { context } = this;
    const [x, y] = [this.camera.screenX(cell.x) + right, this.camera.screenY(cell.y) + down];
    const [width, height] = [text.length * size * 0.62 + 3, size + 2];
    const overlaps = (/** @type {Box} */ box) =>
      Math.abs(box[0] - x) < (box[2] + width) / 2 && Math.abs(box[1] - y) < (box[3] + height) / 2;
    if (this.labels.some(overlaps)) return;
    this.labels.push([x, y, width, height]);
    Object.assign(context, { font: `600 ${size}px ${colour("font")}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { strokeStyle: colour("floor"), lineWidth: 3, lineJoin: "round", fillStyle: colour(name) });
    context.strokeText(printable(text), x, y);
    context.fillText(printable(text), x, y);
  }
}
