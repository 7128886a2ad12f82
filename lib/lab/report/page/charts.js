const palette = ['#2457c5', '#d9730d', '#1b8a4c', '#b3261e', '#7b4bc4', '#0e8796', '#b8479b', '#6b7280'];
let openCharts = [];

function closeCharts() {
  openCharts.forEach(chart => chart.destroy());
  openCharts = [];
}

function addChart(parent, label, height, config) {
  const canvas = make('canvas', {role: 'img', 'aria-label': label});
  const frame = make('div', {class: 'chart'}, canvas);
  frame.style.height = `${height}px`;
  parent.append(frame);
  Object.assign(config.options, {animation: false, maintainAspectRatio: false});
  openCharts.push(new Chart(canvas, config));
}

const titled = (text, rest) => ({title: {display: true, text}, ...rest});

// Points that would share a pixel are drawn once.
function thin(points, duration) {
  const slots = 2000;
  return [...new Map(points.map(point => [Math.round(point.x / duration * slots), point])).values()];
}

function addTimeline(parent, data) {
  const compiles = tier => data.compiles.filter(each => each.tier === tier)
      .map(each => ({x: each.time, text: `${each.method} (${formatTime(each.ms)})`}));
  const failures = isTrap => data.failures.filter(each => each.isTrap === isTrap).map(each => ({x: each.time, text: each.text}));
  const collections = data.collections.map(each => ({x: each.time, text: `${each.kind} (${formatTime(each.ms)})`}));
  const lanes = [
    ['traps', failures(true), '#b3261e', 'triangle'], ['invalidations', failures(false), '#d9730d', 'rectRot'],
    ['tier 4', compiles(4), '#1b8a4c', 'circle'], ['tier 3', compiles(3), '#2457c5', 'circle'],
    ['tier 2', compiles(2), '#5b83d8', 'circle'], ['tier 1', compiles(1), '#8fa9e3', 'circle'],
    ['collections', collections, '#6b7280', 'rect']];
  const datasets = lanes.map(([name, points, color, pointStyle]) => ({
    data: thin(points, data.duration).map(point => ({...point, y: name})),
    backgroundColor: color, borderWidth: 0, pointStyle, pointRadius: points.length > 200 ? 2.5 : 5}));
  addChart(parent, 'Timeline of compilations, traps and collections', 230, {type: 'scatter', data: {datasets}, options: {
    scales: {x: titled('ms since the start', {min: 0, suggestedMax: data.duration}),
             y: {type: 'category', labels: lanes.map(([name]) => name), offset: true}},
    plugins: {legend: {display: false},
              tooltip: {callbacks: {label: item => `${formatTime(item.raw.x)}: ${item.raw.text}`}}}}});
}

// The run whose time is the median, against the time spent in its iterations.
function warmUpCurve(configuration) {
  const mostPoints = 600;
  const byTime = configuration.samples_ms.map((time, index) => [time, index]).sort((a, b) => a[0] - b[0]);
  const run = configuration.runs[byTime[byTime.length >> 1][1]];
  let elapsed = 0;
  const points = run.iterations_ms.map((time, index) => ({x: elapsed += time * (run.calls?.[index] ?? 1), y: time}));
  const step = Math.ceil(points.length / mostPoints);
  return points.filter((point, index) => index < mostPoints / 4 || index % step === 0);
}

function addWarmUpChart(parent, configurations) {
  const datasets = configurations.map((each, index) => ({
    label: each.name, data: warmUpCurve(each), showLine: true, pointRadius: 0, borderWidth: 1.5,
    borderColor: palette[index % palette.length], backgroundColor: palette[index % palette.length],
    hidden: index > 0 && each.role !== 'plain' && each.ratio?.verdict !== 'slower'}));
  const ticks = {callback: value => /^[125]$/.test(value.toExponential(3).replace(/\.0+e.*/, '')) ? formatTime(value) : null};
  addChart(parent, 'Warm-up curves', 340, {type: 'scatter', data: {datasets}, options: {
    scales: {x: titled('ms since the first iteration'), y: titled('time', {type: 'logarithmic', ticks})},
    plugins: {legend: {position: 'right', labels: {boxWidth: 12}}}}});
}

function addRatioChart(parent, configurations) {
  const colors = {slower: '#e59a94', faster: '#8fcba7'};
  const sorted = [...configurations].sort((a, b) => b.ratio.value - a.ratio.value);
  const describe = ({value, low, high, verdict}) =>
    `${value.toFixed(2)}${low ? ` (${low.toFixed(2)} to ${high?.toFixed(2)})` : ''}: ${verdict}`;
  const datasets = [
    {label: '99% interval', data: sorted.map(({ratio}) => [ratio.low ?? ratio.value, ratio.high ?? ratio.value]),
     backgroundColor: '#1c2330', barThickness: 3, grouped: false},
    {label: 'ratio', data: sorted.map(({ratio}) => [1, ratio.value]), grouped: false,
     backgroundColor: sorted.map(({ratio}) => colors[ratio.verdict] ?? '#c9ced8')}];
  const widest = 2 * Math.max(1, sorted[0].ratio.value);
  const highest = Math.min(widest, Math.max(1, ...sorted.map(({ratio}) => ratio.high ?? ratio.value)) * 1.05);
  addChart(parent, 'Ratios with their intervals', 70 + 22 * sorted.length, {
    type: 'bar', data: {labels: sorted.map(each => each.name), datasets}, options: {
      indexAxis: 'y',
      scales: {x: titled('time over that of the reference, with its 99% interval', {min: 0, max: Math.ceil(highest * 10) / 10}),
               y: {ticks: {autoSkip: false}}},
      plugins: {legend: {display: false}, tooltip: {callbacks: {label: item => describe(sorted[item.dataIndex].ratio)}}}}});
}
