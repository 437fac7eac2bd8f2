// The viewer's pan and zoom, and the conversion from cells to pixels.

/** The part of the map that is in view. Two runs that play side by side share one camera. */
class Camera {
  /** The point in the middle of the view, in cells. The centre of cell n is at n + 0.5. */
  x = 0;
  y = 0;
  /** Pixels to a cell. */
  scale = 1;
  width = 1;
  height = 1;
  /**
   * The box that the camera keeps in view when the window is resized. Panning or zooming clears the box.
   * @type {Box | null}
   */
  framed = null;

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width: Math.max(width, 1), height: Math.max(height, 1) });
    if (this.framed) this.frame(this.framed);
  }

  /** @param {Box} box */
  frame(box) {
    const [left, top, width, height] = (this.framed = box);
    this.x = left + width / 2;
    this.y = top + height / 2;
    this.scale = Math.min((0.96 * this.width) / width, (0.96 * this.height) / height, 48);
  }

  /**
   * The pixel position of a cell's centre.
   * @param {number} x
   */
  screenX(x) {
    return (x + 0.5 - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y + 0.5 - this.y) * this.scale + this.height / 2;
  }

  /**
   * The cell under a pixel.
   * @param {number} x @param {number} y
   */
  cellAt(x, y) {
    return {
      x: Math.floor((x - this.width / 2) / this.scale + this.x),
      y: Math.floor((y - this.height / 2) / this.scale + this.y),
    };
  }

  /**
   * Moves the map by this many pixels.
   * @param {number} right @param {number} down
   */
  drag(right, down) {
    this.framed = null;
    this.x -= right / this.scale;
    this.y -= down / this.scale;
  }

  /**
   * Zooms around the pixel `x`, `y`: the point of the map under that pixel does not move.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.drag(this.width / 2 - x, this.height / 2 - y);
    this.scale = Math.min(Math.max(this.scale * factor, 0.02), 96);
    this.drag(x - this.width / 2, y - this.height / 2);
  }

  /** @param {Cell} cell */
  centreOn(cell) {
    Object.assign(this, { framed: null, x: cell.x + 0.5, y: cell.y + 0.5 });
  }

  /** @param {Cell} cell @param {number} margin in pixels */
  shows(cell, margin = 0) {
    const [x, y] = [this.screenX(cell.x), this.screenY(cell.y)];
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }
}
