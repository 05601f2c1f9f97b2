// Many automata on many networks, one bit of a word each. The host's tables hold every threshold.
//
// A workgroup takes WORDS words of automata through a network, a tile of TILE nodes at a time. Its
// threads change roles twice a tile. First each advances one node, and notes in workgroup memory
// the automata that reach each cut. Then each owns one counter, and adds the whole tile to it. So
// a thread has a single vertical counter, which stays in registers.
//
// The host puts the constants WORDS, TILE, MAX_CUTS and BLOCK_WORDS in front of this text.

struct Dispatch {
    // Round 0 copies the starts; each later one runs `Task.steps_a_round` steps.
    round: u32,
    first_task: u32,
    // The length of a block's part of `counts`, in counters.
    block_counters: u32,
    unused: u32,
}

// A run of tiles of one network, with up to TILE counters.
struct Task {
    first_tile: u32,
    end_tile: u32,
    // Those of the whole network, padding included.
    nodes: u32,
    steps: u32,
    transient: u32,
    steps_a_round: u32,
    cut_fours: u32,
    counters: u32,
    first_counter: u32,
    // Places in `tables`.
    node_table: u32,
    counter_table: u32,
    start_table: u32,
    // The place in `states`.
    state: u32,
}

@group(0) @binding(0) var<uniform> dispatch: Dispatch;
@group(0) @binding(1) var<storage, read> tasks: array<Task>;
@group(0) @binding(2) var<storage, read> tables: array<vec4<u32>>;
// By block, present state, entry and word.
@group(0) @binding(3) var<storage, read> rules: array<u32>;
// By network, workgroup, parity of the step, node and word.
@group(0) @binding(4) var<storage, read_write> states: array<u32>;
// By block, counter and automaton.
@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;

// The extra words put the same node of neighbouring rows into different banks.
const ROW = TILE * WORDS + WORDS;
const STATE_ROW = MAX_CUTS * ROW;
// For each cut, node and word, the automata that reach the cut; then the nodes' states.
var<workgroup> tile_rows: array<u32, STATE_ROW + ROW>;

// A number for each bit of a word is kept as binary digits, the lowest first.

// Returns the digit and the carry.
fn full_add(a: u32, b: u32, c: u32) -> vec2<u32> {
    return vec2(a ^ b ^ c, (a & b) | (c & (a | b)));
}

// Returns the two digits, then the carry.
fn add_four(digits: vec2<u32>, bits: vec4<u32>) -> vec3<u32> {
    let first = full_add(digits.x, bits.x, bits.y);
    let second = full_add(first.x, bits.z, bits.w);
    return vec3(second.x, full_add(digits.y, first.y, second.y));
}

// Returns the three digits, then the carry.
fn add_eight(digits: vec3<u32>, bits: vec4<u32>, more_bits: vec4<u32>) -> vec4<u32> {
    let first = add_four(digits.xy, bits);
    let second = add_four(first.xy, more_bits);
    return vec4(second.xy, full_add(digits.z, first.z, second.z));
}

// Returns the carry.
fn add_one(digits: ptr<function, vec4<u32>>, bit: u32) -> u32 {
    let old = *digits;
    let twos = bit & old.x;
    let fours = twos & old.y;
    let eights = fours & old.z;
    *digits = old ^ vec4(bit, twos, fours, eights);
    return eights & old.w;
}

// The number that one bit of the words has in four digits.
fn spell(digits: vec4<u32>, bit: u32) -> u32 {
    let set_digits = ((digits >> vec4(bit)) & vec4(1u)) << vec4(0u, 1u, 2u, 3u);
    return set_digits.x | set_digits.y | set_digits.z | set_digits.w;
}

// A node's alive neighbours, up to 255.
struct Alive {
    low: vec4<u32>,
    high: vec4<u32>,
}

// The further digits. Only hubs touch them, so they may live outside the registers.
var<private> hub_digits: array<vec4<u32>, 6>;

// How many entries of `hub_digits` it takes to hold every threshold, the highest being degree + 1.
fn hub_fours(degree: u32) -> u32 {
    return (35u - countLeadingZeros((degree + 1u) >> 8u)) / 4u;
}

fn gather(state: u32, places: vec4<u32>) -> vec4<u32> {
    let at = places + state;
    return vec4(states[at.x], states[at.y], states[at.z], states[at.w]);
}

// Lists are filled up to whole eights with node 0, which is always dead.
fn count_alive(state: u32, list: u32, degree: u32) -> Alive {
    let fours = hub_fours(degree);
    for (var four = 0u; four < fours; four++) {
        hub_digits[four] = vec4(0u);
    }
    var low = vec3(0u);
    var middle = vec4(0u);
    var top = 0u;
    var at = list;
    let end = list + (degree + 7u) / 8u * 2u;
    while at < end {
        // Within 256 neighbours, eight digits overflow at most once.
        var overflow = 0u;
        let stop = min(at + 64u, end);
        for (; at < stop; at += 2u) {
            let sum = add_eight(low, gather(state, tables[at]), gather(state, tables[at + 1u]));
            low = sum.xyz;
            let carry = add_one(&middle, sum.w);
            overflow |= top & carry;
            top ^= carry;
        }
        for (var four = 0u; four < fours; four++) {
            var digits = hub_digits[four];
            overflow = add_one(&digits, overflow);
            hub_digits[four] = digits;
        }
    }
    return Alive(vec4(low, middle.x), vec4(middle.yzw, top));
}

// Takes four comparisons one digit further.
fn compare_digit(reached: vec4<u32>, digit: u32, thresholds: vec4<u32>, place: u32) -> vec4<u32> {
    let needed = bitcast<vec4<u32>>(bitcast<vec4<i32>>(thresholds << vec4(31u - place)) >> vec4(31u));
    return (reached & vec4(digit)) | (~needed & (reached | vec4(digit)));
}

fn compare(lower: vec4<u32>, digits: vec4<u32>, thresholds: vec4<u32>, place: u32) -> vec4<u32> {
    var reached = compare_digit(lower, digits.x, thresholds, place);
    reached = compare_digit(reached, digits.y, thresholds, place + 1u);
    reached = compare_digit(reached, digits.z, thresholds, place + 2u);
    return compare_digit(reached, digits.w, thresholds, place + 3u);
}

// For each of four thresholds, the automata with at least that many alive neighbours.
fn at_least(alive: Alive, degree: u32, thresholds: vec4<u32>) -> vec4<u32> {
    var reached = compare(vec4(~0u), alive.low, thresholds, 0u);
    if degree >= 15u {
        reached = compare(reached, alive.high, thresholds, 4u);
        for (var four = 0u; four < hub_fours(degree); four++) {
            reached = compare(reached, hub_digits[four], thresholds, 8u + 4u * four);
        }
    }
    return reached;
}

// The next states that follow one present state.
struct Outcomes {
    lowest: u32,
    lower: vec4<u32>,
    upper: vec4<u32>,
}

fn four_outcomes(at: u32) -> vec4<u32> {
    let places = at + BLOCK_WORDS * vec4(0u, 1u, 2u, 3u);
    return vec4(rules[places.x], rules[places.y], rules[places.z], rules[places.w]);
}

fn outcomes(at: u32) -> Outcomes {
    return Outcomes(rules[at], four_outcomes(at + BLOCK_WORDS), four_outcomes(at + 5u * BLOCK_WORDS));
}

fn choose(mask: u32, if_set: u32, if_clear: u32) -> u32 {
    return (mask & if_set) | (~mask & if_clear);
}

// The outcome of the highest threshold reached, or `below`.
fn climb(below: u32, reached: vec4<u32>, own: u32, if_alive: vec4<u32>, if_dead: vec4<u32>) -> u32 {
    var next = choose(reached.x, choose(own, if_alive.x, if_dead.x), below);
    next = choose(reached.y, choose(own, if_alive.y, if_dead.y), next);
    next = choose(reached.z, choose(own, if_alive.z, if_dead.z), next);
    return choose(reached.w, choose(own, if_alive.w, if_dead.w), next);
}

// The cells that a thread has counted: the digits from weight 1, 8, 32 and 512 up. They hold 255 tiles.
struct Counter {
    ones: vec3<u32>,
    eights: vec2<u32>,
    tiles: vec4<u32>,
    more_tiles: vec4<u32>,
}

// What a counter takes from a tile.
struct Selection {
    row: u32,
    word: u32,
    // All ones to count the dead.
    flip: u32,
}

fn four_nodes(at: u32) -> vec4<u32> {
    return vec4(tile_rows[at], tile_rows[at + WORDS], tile_rows[at + 2u * WORDS], tile_rows[at + 3u * WORDS]);
}

fn four_cells(selection: Selection, node: u32) -> vec4<u32> {
    let at = node * WORDS + selection.word;
    return four_nodes(selection.row + at) & (four_nodes(STATE_ROW + at) ^ vec4(selection.flip));
}

fn add_eight_cells(digits: vec3<u32>, selection: Selection, node: u32) -> vec4<u32> {
    return add_eight(digits, four_cells(selection, node), four_cells(selection, node + 4u));
}

const_assert TILE == 32u;

fn add_tile(counter: Counter, selection: Selection) -> Counter {
    let a = add_eight_cells(counter.ones, selection, 0u);
    let b = add_eight_cells(a.xyz, selection, 8u);
    let c = add_eight_cells(b.xyz, selection, 16u);
    let d = add_eight_cells(c.xyz, selection, 24u);
    let eights = add_four(counter.eights, vec4(a.w, b.w, c.w, d.w));
    var tiles = counter.tiles;
    var more_tiles = counter.more_tiles;
    add_one(&more_tiles, add_one(&tiles, eights.z));
    return Counter(d.xyz, eights.xy, tiles, more_tiles);
}

fn flush(counter: Counter, at: u32) {
    for (var bit = 0u; bit < 32u; bit++) {
        let cells = spell(vec4(counter.ones, counter.eights.x), bit)
            | (((counter.eights.y >> bit) & 1u) << 4u)
            | (spell(counter.tiles, bit) << 5u)
            | (spell(counter.more_tiles, bit) << 9u);
        if cells != 0u {
            atomicAdd(&counts[at + bit], cells);
        }
    }
}

@compute @workgroup_size(TILE * WORDS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = tasks[dispatch.first_task + group.y];
    let word = thread % WORDS;
    // This thread's node in a tile, and its counter.
    let role = thread / WORDS;
    let block = (group.x * WORDS) / BLOCK_WORDS;
    let block_word = (group.x * WORDS) % BLOCK_WORDS + word;
    let state_words = task.nodes * WORDS;
    let even_state = task.state + group.x * 2u * state_words + word;

    if dispatch.round == 0u {
        for (var tile = task.first_tile; tile < task.end_tile; tile++) {
            let node = tile * TILE + role;
            let at = node * BLOCK_WORDS + block_word;
            states[even_state + node * WORDS] = tables[task.start_table + at / 4u][at % 4u];
        }
        return;
    }

    let if_dead = outcomes(block * 18u * BLOCK_WORDS + block_word);
    let if_alive = outcomes((block * 18u + 9u) * BLOCK_WORDS + block_word);
    let wanted = tables[task.counter_table + role];
    // Bounding the row here lets the compiler drop the bounds check of each read.
    let selection = Selection(min(wanted.x, MAX_CUTS - 1u) * ROW, word, wanted.y);
    var counter = Counter();

    let first_step = (dispatch.round - 1u) * task.steps_a_round;
    let end_step = min(first_step + task.steps_a_round, task.steps);
    for (var step = first_step; step < end_step; step++) {
        let now = even_state + step % 2u * state_words;
        let then = even_state + (step + 1u) % 2u * state_words;
        for (var tile = task.first_tile; tile < task.end_tile; tile++) {
            let node = tile * TILE + role;
            let entry = tables[task.node_table + node];
            let degree = entry.x;
            let thresholds = entry.z;
            let own = states[now + node * WORDS];
            let alive = count_alive(now, entry.y, degree);

            var next = choose(own, if_alive.lowest, if_dead.lowest);
            next = climb(next, at_least(alive, degree, tables[thresholds]), own, if_alive.lower, if_dead.lower);
            next = climb(next, at_least(alive, degree, tables[thresholds + 1u]), own, if_alive.upper, if_dead.upper);
            states[then + node * WORDS] = next & entry.w;

            if step >= task.transient {
                // Waiting this late lets the slower threads' tally overlap the loads above.
                workgroupBarrier();
                for (var four = 0u; four < min(task.cut_fours, MAX_CUTS / 4u); four++) {
                    let reached = at_least(alive, degree, tables[thresholds + 2u + four]);
                    let at = 4u * four * ROW + thread;
                    tile_rows[at] = reached.x;
                    tile_rows[at + ROW] = reached.y;
                    tile_rows[at + 2u * ROW] = reached.z;
                    tile_rows[at + 3u * ROW] = reached.w;
                }
                tile_rows[STATE_ROW + thread] = own;
                workgroupBarrier();
                if role < task.counters {
                    counter = add_tile(counter, selection);
                }
            }
        }
        storageBarrier();
    }

    if role < task.counters {
        let place = block * dispatch.block_counters + task.first_counter + role;
        flush(counter, (place * BLOCK_WORDS + block_word) * 32u);
    }
}
