// Draws a scene's map, both for the viewer and under a report's heat maps.

/** A scene's floor, walls and safe zones. */
class Terrain {
  /** @param {TerrainData} data */
  static async of(data) {
    return new Terrain(data, (await unpack(data.map)).subarray(8));
  }

  /** @param {TerrainData} data @param {Uint8Array} rows one bit for each cell, set if the cell is open */
  constructor(data, rows) {
    this.data = data;
    this.rows = rows;
    /** How many cells one pixel of the wall image spans. Browsers limit the size of an image. */
    this.step = Math.ceil(Math.max(data.width, data.height) / 4096);
    this.image = el("canvas");
    this.wallColour = "";
  }

  paintWalls() {
    const { data, rows, step, image } = this;
    Object.assign(image, { width: Math.ceil(data.width / step), height: Math.ceil(data.height / step) });
    const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
    const pixels = context.createImageData(image.width, image.height);
    const rowBytes = Math.ceil(data.width / 8);
    for (let y = 0, alpha = 3; y < data.height; y += step) {
      for (let x = 0; x < data.width; x += step, alpha += 4) {
        if (!((rows[y * rowBytes + (x >> 3)] >> (x & 7)) & 1)) pixels.data[alpha] = 255;
      }
    }
    context.putImageData(pixels, 0, 0);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = this.wallColour = colour("wall");
    context.fillRect(0, 0, image.width, image.height);
  }

  /**
   * Draws the map with its corner at `left`, `top`, and with `scale` pixels to a cell.
   * @param {CanvasRenderingContext2D} context @param {number} left @param {number} top @param {number} scale
   */
  draw(context, left, top, scale) {
    if (this.wallColour !== colour("wall")) this.paintWalls();
    const [width, height] = [this.data.width * scale, this.data.height * scale];
    context.fillStyle = colour("floor");
    context.fillRect(left, top, width, height);
    for (const [x, y, w, h] of this.data.safe) {
      /** @type {Box} */
      const box = [left + x * scale, top + y * scale, w * scale, h * scale];
      context.fillStyle = context.strokeStyle = colour("green");
      context.globalAlpha = 0.14;
      context.fillRect(...box);
      context.globalAlpha = context.lineWidth = 1;
      context.strokeRect(...box);
      Object.assign(context, { font: `11px ${colour("font")}`, textAlign: "left", textBaseline: "top" });
      if (box[2] > 34 && box[3] > 18) context.fillText("safe", box[0] + 4, box[1] + 4);
    }
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(this.image, left, top, width, height);
    Object.assign(context, { strokeStyle: colour("wall"), lineWidth: 1 });
    context.strokeRect(left, top, width, height);
  }
}
