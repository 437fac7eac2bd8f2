/** A scene's floor, walls and safe zones. */
class Terrain {
  /** @param {Ground} ground */
  static async of(ground) {
    return new Terrain(ground, (await unpack(ground.map)).subarray(8));
  }

  /** @param {Ground} ground @param {Uint8Array} rows a bit a cell, set where it is open */
  constructor(ground, rows) {
    this.ground = ground;
    this.rows = rows;
    /** Cells to a pixel of the image, which browsers limit in size. */
    this.step = Math.ceil(Math.max(ground.width, ground.height) / 4096);
    this.image = el("canvas");
    this.wallColour = "";
  }

  paintWalls() {
    const { ground, rows, step, image } = this;
    Object.assign(image, { width: Math.ceil(ground.width / step), height: Math.ceil(ground.height / step) });
    const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
    const pixels = context.createImageData(image.width, image.height);
    const rowBytes = Math.ceil(ground.width / 8);
    for (let y = 0, alpha = 3; y < ground.height; y += step) {
      for (let x = 0; x < ground.width; x += step, alpha += 4) {
        if (!((rows[y * rowBytes + (x >> 3)] >> (x & 7)) & 1)) pixels.data[alpha] = 255;
      }
    }
    context.putImageData(pixels, 0, 0);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = this.wallColour = colour("wall");
    context.fillRect(0, 0, image.width, image.height);
  }

  /**
   * With the map's corner at `left`, `top`, and `scale` pixels to a cell.
   * @param {CanvasRenderingContext2D} context @param {number} left @param {number} top @param {number} scale
   */
  draw(context, left, top, scale) {
    if (this.wallColour !== colour("wall")) this.paintWalls();
    const [width, height] = [this.ground.width * scale, this.ground.height * scale];
    context.fillStyle = colour("floor");
    context.fillRect(left, top, width, height);
    for (const [x, y, w, h] of this.ground.safe) {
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
