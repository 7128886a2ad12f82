// In the order of FrameKind.
const frameKinds = [['interpreted', '#f2c14e'], ['baseline code', '#8fb4ee'], ['tier 4', '#6cc493'], ['inlined at tier 4', '#b4e3c6'],
                    ['native', '#e59a94'], ['the VM', '#c9ced8']];

const vmKind = frameKinds.length - 1;

const withoutPackage = name => name.startsWith('lambda@') ? name : name.replace(/^[^:]*\./, '');

function buildFlames({names, nodes}) {
  const built = nodes.map(([, name, kind, value, lines]) =>
    ({name: withoutPackage(names[name]), method: names[name], kind, value, lines, children: []}));
  nodes.forEach(([parent], index) => index > 0 && built[parent].children.push(built[index]));
  return built[0];
}

// The frames of the method `marked` stand out. `onChoose` gets the frame that was clicked.
function addFlameGraph(parent, flames, marked, onChoose) {
  const root = buildFlames(flames);
  const describe = frame => `${frame.method}: ${formatTime(frame.value)}, ${formatShare(frame.value, root.value)}`
    + (frame.kind === vmKind ? '' : `, ${frameKinds[frame.kind][0]}`);
  const chart = flamegraph.default().width(parent.clientWidth - 40).cellHeight(17).minFrameSize(1).inverted(true).transitionDuration(0)
    .sort((a, b) => (a.data.kind === vmKind) - (b.data.kind === vmKind) || b.value - a.value).selfValue(false)
    .setColorMapper(node => node.data.method === marked ? '#e879f9' : frameKinds[node.data.kind][1])
    .label(node => describe(node.data))
    .onClick(node => onChoose(node.data, describe(node.data)));

  const legend = make('p', {class: 'legend'}, frameKinds.map(([name, color]) => {
    const swatch = make('span', {}, name);
    swatch.style.background = color;
    return swatch;
  }));
  const frame = make('div', {id: 'flames'});
  parent.append(legend, frame);
  d3.select(frame).datum(root).call(chart);
}
