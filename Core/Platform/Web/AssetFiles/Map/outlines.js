/**
 * @param {Outlines} outlines
 * @returns {Area[]}
 */
export function decodeAreas({ step, areas }) {
  return areas.map((area, index) => ({ ...area, index, rings: area.rings.map((ring) => decode(ring, step / 1e6)) }));
}

/**
 * @param {string} polyline
 * @param {number} degreesPerUnit
 */
function decode(polyline, degreesPerUnit) {
  let offset = 0;
  const change = () => {
    let [value, shift, digit] = [0, 0, 32];
    while (digit >= 32) {
      digit = polyline.charCodeAt(offset++) - 63;
      value |= (digit & 31) << shift;
      shift += 5;
    }
    return value & 1 ? ~(value >> 1) : value >> 1;
  };
  /** @type {Position[]} */
  const ring = [];
  let [y, x] = [0, 0];
  while (offset < polyline.length) {
    y += change();
    x += change();
    ring.push([y * degreesPerUnit, x * degreesPerUnit]);
  }
  return ring;
}

/**
 * Whether a line from the point to the east crosses the area's border an odd number of times.
 * @param {Area} area
 * @param {L.Point} point
 */
export function contains(area, { lat, lng }) {
  let isInside = false;
  for (const ring of area.rings) {
    ring.forEach(([y, x], index) => {
      const [nextY, nextX] = ring[(index + 1) % ring.length];
      if (y > lat !== nextY > lat && lng < x + ((lat - y) / (nextY - y)) * (nextX - x)) isInside = !isInside;
    });
  }
  return isInside;
}
