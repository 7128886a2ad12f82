const data = JSON.parse(document.getElementById('data').textContent);
const view = document.getElementById('view');
const faint = text => text && make('span', {class: 'faint'}, text);
const heading = text => view.append(make('h2', {}, text));
const compileLink = id => make('a', {href: `#methods/${id}`}, `#${id}`);

function placeLink(entry) {
  return entry.lines.length ? make('a', {href: `#source/${entry.lines[0].join('/')}`}, entry.place) : entry.place;
}

function describeLoss(bet) {
  return [`failed ${bet.failures} time${bet.failures === 1 ? '' : 's'}`, bet.lostMs && `cost ${formatTime(bet.lostMs)}`,
          bet.met && `met ${bet.met}`, bet.cause, `next code: ${bet.next}`].filter(Boolean).join('; ');
}

function betTable(bets) {
  return pagedTable(['Place', 'Bet', 'Evidence', 'Outcome', 'Code'], bets, bet => [
    [placeLink(bet), faint(bet.path)], make('span', {title: bet.name}, bet.kind), bet.evidence,
    bet.failures ? make('span', {class: 'lost'}, describeLoss(bet)) : make('span', {class: 'held'}, 'held'),
    bet.compiles.slice(0, 6).flatMap(id => [compileLink(id), ' '])],
  bet => `${bet.path} ${bet.kind} ${bet.evidence} ${bet.failures ? describeLoss(bet) : 'held'}`);
}

function remarkTable(remarks) {
  return pagedTable(['Place', 'What and why', 'Code'], remarks, remark => [
    [placeLink(remark), faint(remark.path)], make('span', {class: remark.isLeft ? 'left' : 'held'}, remark.text),
    compileLink(remark.compiles[0])], remark => `${remark.path} ${remark.text}`);
}

function showOverview() {
  if (data.duration > 0) {
    heading('Timeline');
    addTimeline(view, data);
  }
  heading('Diagnosis');
  view.append(make('pre', {}, data.diagnosis));
}

function showLedger() {
  heading('Bets: those lost, costliest first, then the others, hottest first');
  view.append(betTable(data.bets));
  heading('Calls and allocations, hottest first');
  view.append(remarkTable(data.remarks));
}

// By line: each note once, with the lost bets first.
function notesOn(file) {
  const notes = new Map();
  function add(entry, style, text) {
    for (const [index, line] of entry.lines)
      if (index === file) notes.set(line, (notes.get(line) ?? new Map()).set(text, style));
  }
  const title = bet => bet.kind + (bet.evidence && ` (${bet.evidence})`);
  data.bets.filter(bet => bet.failures).forEach(bet => add(bet, 'lost', `${title(bet)} ${describeLoss(bet)}`));
  data.remarks.forEach(remark => add(remark, remark.isLeft ? 'left' : 'held', remark.text));
  const held = new Map();
  const lost = new Set(data.bets.filter(bet => bet.failures).map(bet => bet.kind + bet.place));
  for (const bet of data.bets.filter(each => !lost.has(each.kind + each.place)))
    for (const [index, line] of bet.lines)
      if (index === file) held.set(line, (held.get(line) ?? new Set()).add(bet.kind));
  for (const [line, kinds] of held) add({lines: [[file, line]]}, 'held', `held: ${[...kinds].join(', ')}`);
  return notes;
}

function showSource(file = 0, chosenLine = 0) {
  if (!data.sources[file]) {
    view.append(make('p', {}, 'No source file was found. Name their folders with hunch report --source-path.'));
    return;
  }
  const options = data.sources.map((source, index) => make('option', {value: index}, source.name));
  const select = make('select', {'aria-label': 'File', onchange: () => location.hash = `source/${select.value}`}, options);
  select.value = file;
  const notes = notesOn(file);
  const code = make('div', {class: 'code'});
  data.sources[file].text.replace(/\n$/, '').split('\n').forEach((text, index) => {
    const own = notes.get(index + 1);
    const style = `${own ? 'marked' : ''} ${index + 1 === chosenLine ? 'chosen' : ''}`;
    code.append(make('div', {class: style}, make('span', {class: 'number'}, index + 1), text));
    for (const [note, kind] of own ?? []) code.append(make('div', {class: `note ${kind}`}, note));
  });
  view.append(select, code);
  code.querySelector('.chosen')?.scrollIntoView({block: 'center'});
}

const titleOf = compile => compile.method + (compile.loop ? `, loop at ${compile.loop}` : '');

function showCompile(compile) {
  heading(`#${compile.id} ${titleOf(compile)}`);
  view.append(faint(`Tier ${compile.tier}: ${compile.bytes} bytes of machine code, compiled in ${formatTime(compile.ms)}`));
  if (compile.inlining) {
    heading('Inlining');
    view.append(make('div', {class: 'tree'}, compile.inlining.map(([depth, isInlined, callee, reason, place]) =>
      make('div', {class: isInlined ? '' : 'left'}, `${'  '.repeat(Math.max(depth, 0))}${callee}  `,
           faint(`${place}: ${isInlined ? 'inlined' : 'not inlined'}, ${reason}`)))));
  }
  const own = entries => entries.filter(entry => entry.compiles.includes(compile.id));
  for (const [title, entries, tabulate] of [['Bets', own(data.bets), betTable], ['Calls and allocations', own(data.remarks), remarkTable]]) {
    if (!entries.length) continue;
    heading(title);
    view.append(tabulate(entries));
  }
  heading('Code');
  const forms = {bytecode: 'Bytecode', ir: 'IR', llvm: 'LLVM IR', assembly: 'Assembly'};
  for (const [form, title] of Object.entries(forms))
    if (compile.listings?.[form]) view.append(make('details', {open: ''}, make('summary', {}, title), make('pre', {}, compile.listings[form])));
  if (!compile.listings) view.append(faint(`To see it, run with -XX:LogCode=${compile.method}`));
}

function showMethods(id) {
  const chosen = data.compiles.find(compile => compile.id === id);
  if (chosen) return showCompile(chosen);
  const sorted = [...data.compiles].sort((a, b) => (b.samples ?? 0) - (a.samples ?? 0) || b.tier - a.tier || b.ms - a.ms);
  heading('Compilations');
  view.append(pagedTable(['Code', 'Method', 'Tier', 'Installed at', 'Took', 'Bytes', 'Samples', 'Listings'], sorted, compile => [
    compileLink(compile.id), titleOf(compile), compile.tier, formatTime(compile.time), formatTime(compile.ms), compile.bytes,
    compile.samples, Object.keys(compile.listings ?? {}).join(', ')], titleOf));
}

function showBench(index = 0) {
  const {programs, geometric_means: means} = data.bench;
  const program = programs[index];
  if (programs.length > 1) {
    if (means) {
      heading('Geometric means');
      addRatioChart(view, means);
    }
    const options = programs.map((each, at) => make('option', {value: at}, each.name));
    const select = make('select', {'aria-label': 'Program', onchange: () => location.hash = `bench/${select.value}`}, options);
    select.value = index;
    view.append(select);
  }
  if (!program) return;
  heading(program.name);
  view.append(make('p', {}, program.ablation, ' ', faint(`Hunch ${data.bench.hunch} on ${data.bench.cpu}`)));
  for (const each of program.configurations)
    if (each.error) view.append(make('pre', {class: 'lost'}, `${each.name}: ${each.error}`));
  for (const each of program.configurations)
    if (each.remark) view.append(make('p', {class: 'left'}, `${each.name}: ${each.remark}`));
  const compared = program.configurations.filter(each => each.ratio);
  if (compared.length) addRatioChart(view, compared);
  const iterated = program.configurations.filter(each => each.runs?.every(run => run.iterations_ms));
  if (iterated.length) {
    heading('Warm-up');
    addWarmUpChart(view, iterated);
  }
}

const hasLog = data.duration > 0;
const tabs = [
  ['overview', 'Overview', showOverview, true], ['source', 'Source', showSource, hasLog],
  ['ledger', 'Ledger', showLedger, hasLog], ['methods', 'Methods', showMethods, hasLog],
  ['bench', 'Bench', showBench, data.bench]].filter(tab => tab[3]);

function route() {
  const [wanted, ...numbers] = location.hash.slice(1).split('/');
  const [key, , show] = tabs.find(tab => tab[0] === wanted) ?? (hasLog ? tabs[0] : tabs.at(-1));
  document.getElementById('tabs').replaceChildren(...tabs.map(([name, title]) =>
    make('a', {href: `#${name}`, ...(name === key && {'aria-current': 'page'})}, title)));
  closeCharts();
  view.replaceChildren();
  scrollTo(0, 0);
  show(...numbers.map(Number));
}

document.getElementById('title').textContent = data.title;
document.title = `Hunch report: ${data.title}`;
addEventListener('hashchange', route);
route();
