const colours = {
  skills: "#1f5fd0",
  GEPA: "#d9730d",
  SkillOpt: "#1a8a5a",
  Ax: "#a24bb5",
  Training: "#b3261e",
  A: "#777",
};
const colourOf = (method) => colours[/^\w+/.exec(method)[0]];
const [width, height, columns] = [250, 190, 4];

function panel(name, lines, index, budget) {
  const all = Object.values(lines).flat();
  const [low, high] = [Math.min(0, ...all), Math.max(0.05, ...all)];
  const y = (gain) => (150 - ((gain - low) / (high - low)) * 120).toFixed(1);
  const paths = Object.entries(lines).map(([method, gains]) => {
    const points = gains
      .map((gain, step) => `${(35 + (200 * step) / (gains.length - 1)).toFixed(0)},${y(gain)}`)
      .join(" ");
    return `<polyline points="${points}" fill="none" stroke="${colourOf(method)}" stroke-width="${method === "skills-coach" ? 2.5 : 1}"/>`;
  });
  const ticks = [0, high].map(
    (gain) => `<text x="30" y="${y(gain)}" text-anchor="end">${Math.round(gain * 100)}</text>`,
  );
  return `<g transform="translate(${(index % columns) * width},${Math.floor(index / columns) * height})">
<text x="35" y="18" font-weight="bold">${name}</text><path d="M35 30V150H235" fill="none" stroke="#999"/>${ticks.join("")}
<text x="35" y="165">0</text><text x="235" y="165" text-anchor="end">${budget} rollouts</text>${paths.join("\n")}</g>`;
}

/** One panel a world: the held-out gain in points against the rollouts spent. */
export function chart(curves, budget) {
  const panels = Object.entries(curves).map(([name, lines], index) => panel(name, lines, index, budget));
  const methods = new Set(Object.keys(Object.values(curves)[0]).map((method) => method.split(",")[0]));
  const legend = [...methods].map(
    (method, row) =>
      `<text x="${3 * width + 35}" y="${height + 40 + 18 * row}" fill="${colourOf(method)}">${method}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${columns * width} ${2 * height}" font-family="sans-serif" font-size="12">
<title>Held-out gain against rollouts</title><rect width="100%" height="100%" fill="white"/>${panels.join("\n")}${legend.join("")}</svg>\n`;
}
