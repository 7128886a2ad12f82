import static java.nio.charset.StandardCharsets.*;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.math.*;
import java.nio.*;
import java.security.MessageDigest;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import java.util.zip.*;

/**
 * One-line uses of the language and its library, each timed in a process of its own, to find cliffs.
 *
 * <p>Usage: {@code Idioms NAME MILLISECONDS}. It prints a checksum, then the nanoseconds of each thousand calls.
 */
public class Idioms {
    interface Idiom { long run(int i) throws Throwable; }

    record Point(int x, int y, String label) {}
    enum Colour { RED, GREEN, BLUE }

    static final Random RANDOM = new Random(1);
    static final byte[] BYTES = new byte[4096];
    static final int[] INTS = RANDOM.ints(1024, 0, 1 << 20).toArray();
    static final long[] LONGS = RANDOM.longs(1024).toArray();
    static final double[] DOUBLES = RANDOM.doubles(1024, 0.01, 20).toArray();
    static final String PROSE = text("etaoin shrdlu cmfwyp", 4096), GENES = text("ACGT", 4096), GREEK = text("αβγδε ζηθικ", 4096);
    static final String[] WORDS = Stream.generate(() -> text("abcdefghijkl", 3 + RANDOM.nextInt(9))).limit(1024).toArray(String[]::new);
    static final List<Integer> NUMBERS = Arrays.stream(INTS).limit(200).boxed().collect(Collectors.toList());
    static final Class<?>[] CLASSES = {String.class, ArrayList.class, List.class, Integer.class, int[].class, Number.class, HashMap.class, Runnable.class};
    static final Object[] OBJECTS = {"a", 1, 2.0, new ArrayList<>(), new HashMap<>(), new int[1], Colour.RED, new ArrayDeque<>()};
    static long shared;
    static Object kept;

    static { RANDOM.nextBytes(BYTES); }

    static String text(String alphabet, int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) text.append(alphabet.charAt(RANDOM.nextInt(alphabet.length())));
        return text.toString();
    }

    static String word(int i) { return WORDS[i & 1023]; }
    static double real(int i) { return DOUBLES[i & 1023]; }
    static long rounded(double value) { return (long) (value * 1000); }

    /** Once in a round, four threads make many steps at once. */
    static Idiom contended(Runnable step) {
        ExecutorService pool = Executors.newFixedThreadPool(4, task -> { Thread thread = new Thread(task); thread.setDaemon(true); return thread; });
        Callable<Object> task = Executors.callable(() -> { for (int i = 0; i < 25_000; i++) step.run(); });
        return i -> i % 1000 == 0 ? pool.invokeAll(Collections.nCopies(4, task)).size() : 0;
    }

    /** Another thread answers each call, so that the two keep waking one another. */
    static Idiom handOff() {
        BlockingQueue<Integer> asked = new ArrayBlockingQueue<>(1), answered = new ArrayBlockingQueue<>(1);
        Thread partner = new Thread(new FutureTask<>(() -> { while (true) answered.put(asked.take()); }));
        partner.setDaemon(true);
        partner.start();
        return i -> { asked.put(i); return answered.take(); };
    }

    static long nested(int depth) { synchronized (WORDS[depth]) { return depth == 0 ? 0 : nested(depth - 1) + 1; } }
    static long descend(int depth, Idiom bottom) throws Throwable { return depth == 0 ? bottom.run(0) : descend(depth - 1, bottom) + 1; }
    static Object chain(int depth) { return depth == 0 ? null : new Object[] {chain(depth - 1)}; }

    static long permute(int[] items, int from) {
        if (from == items.length) return items[0];
        long sum = 0;
        for (int i = from; i < items.length; i++) {
            swap(items, from, i);
            sum += permute(items, from + 1);
            swap(items, from, i);
        }
        return sum;
    }

    static void swap(int[] items, int a, int b) {
        int kept = items[a];
        items[a] = items[b];
        items[b] = kept;
    }

    static class Parser {
        final String text;
        int at;

        Parser(String text) { this.text = text; }
        boolean take(char c) { return at < text.length() && text.charAt(at) == c && ++at > 0; }
        long sum() { long value = product(); while (take('+')) value += product(); return value; }
        long product() { long value = atom(); while (take('*')) value *= atom(); return value; }
        long atom() {
            if (!take('(')) return text.charAt(at++) - '0';
            long value = sum();
            take(')');
            return value;
        }
    }

    static Idiom find(String name) throws Throwable {
        ByteBuffer direct = ByteBuffer.allocateDirect(4096).put(BYTES).clear(), heap = ByteBuffer.wrap(BYTES);
        byte[] copy = BYTES.clone(), encoded = Base64.getEncoder().encode(BYTES), utf8 = GREEK.getBytes(UTF_8);
        char[] chars = PROSE.toCharArray();
        int[] ints = INTS.clone();
        Map<String, Integer> map = new HashMap<>();
        for (String word : WORDS) map.put(word, word.length());
        Map<String, Integer> tree = new TreeMap<>(map), concurrent = new ConcurrentHashMap<>(map);
        BigInteger big = new BigInteger(1, BYTES, 0, 128).setBit(0), other = new BigInteger(1, BYTES, 128, 60);
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 1);
        Lock lock = new ReentrantLock();
        AtomicLong atomic = new AtomicLong();
        Checksum crc = new CRC32(), crcC = new CRC32C(), adler = new Adler32();
        Pattern pattern = Pattern.compile("([a-f]+)k(\\w)");
        WeakReference<Object> weak = new WeakReference<>(map);
        var length = String.class.getMethod("length");
        return switch (name) {
            case "base64-encode" -> i -> Base64.getEncoder().encode(BYTES)[i];
            case "base64-decode" -> i -> Base64.getDecoder().decode(encoded)[i];
            case "crc32-byte" -> i -> { for (int k = 0; k < 16; k++) crc.update(k); return crc.getValue(); };
            case "crc32-direct" -> i -> { crc.update(direct.clear()); return crc.getValue(); };
            case "crc32c" -> i -> { crcC.update(BYTES); return crcC.getValue(); };
            case "adler32-direct" -> i -> { adler.update(direct.clear()); return adler.getValue(); };
            case "sha3" -> i -> MessageDigest.getInstance("SHA3-256").digest(BYTES)[0];
            case "sha256-short" -> i -> MessageDigest.getInstance("SHA-256").digest(word(i).getBytes(UTF_8))[0];

            case "index-of-text" -> i -> PROSE.indexOf("then one", i & 63);
            case "index-of-genes" -> i -> GENES.indexOf("GATTACAGATTACA", i & 63);
            case "index-of-char" -> i -> PROSE.indexOf('z', i & 63);
            case "index-of-wide" -> i -> GREEK.indexOf("αβγδεζηθ", i & 63);
            case "last-index-of-text" -> i -> PROSE.lastIndexOf("then one", 4000 + (i & 63));
            case "last-index-of-char" -> i -> PROSE.lastIndexOf('z', 4000 + (i & 63));
            case "short-strings" -> i -> word(i).indexOf('c') + word(i).compareTo(word(i + 1)) + (word(i).contains("ab") ? 1 : 0) + (word(i).startsWith("a") ? 1 : 0);
            case "char-at" -> i -> { long sum = 0; for (int k = 0; k < PROSE.length(); k++) sum += PROSE.charAt(k); return sum; };
            case "substring-hash" -> i -> PROSE.substring(i, i + 40).hashCode();
            case "concat" -> i -> (word(i) + ':' + i + word(i + 1)).length();
            case "builder" -> i -> new StringBuilder().append(word(i)).append(i).append('x').append(LONGS[i]).toString().length();
            case "split" -> i -> PROSE.substring(i, i + 200).split(" ").length;
            case "replace" -> i -> PROSE.substring(i, i + 400).replace("e", "EE").replace('t', 'T').length();
            case "upper-case" -> i -> PROSE.substring(i, i + 200).toUpperCase(Locale.ROOT).charAt(9) + (word(i).equalsIgnoreCase(word(i + 1)) ? 1 : 0);
            case "string-switch" -> i -> switch (word(i)) { case "abc" -> 1; case "lkj" -> 2; case "fed" -> 3; default -> 4; };
            case "intern" -> i -> word(i).intern().length();
            case "string-of-chars" -> i -> new String(chars, i, 1000).toCharArray()[7];
            case "wide-of-chars" -> i -> new String(GREEK.substring(i, i + 1000).toCharArray()).length();
            case "utf8" -> i -> new String(utf8, UTF_8).getBytes(UTF_8).length;
            case "parse-numbers" -> i -> Integer.parseInt(Integer.toString(INTS[i])) + Long.parseLong(Long.toString(LONGS[i]));
            case "double-text" -> i -> rounded(Double.parseDouble(Double.toString(real(i))));
            case "format" -> i -> String.format("%5d %s", i, word(i)).length();
            case "regex" -> i -> pattern.matcher(word(i)).find() ? 1 : 0;

            case "exp" -> i -> rounded(Math.exp(real(i)));
            case "log" -> i -> rounded(Math.log(real(i)));
            case "log10" -> i -> rounded(Math.log10(real(i)));
            case "pow" -> i -> rounded(Math.pow(real(i), real(i + 1) / 8));
            case "sin-cos-tan" -> i -> rounded(Math.sin(real(i)) + Math.cos(real(i)) + Math.tan(real(i)));
            case "atan2-hypot" -> i -> rounded(Math.atan2(real(i), 3) + Math.hypot(real(i), 2) + Math.cbrt(real(i)));
            case "round-floor" -> i -> Math.round(real(i)) + (long) Math.floor(real(i)) + (long) Math.rint(real(i)) + (long) Math.signum(real(i));
            case "double-remainder" -> i -> rounded(real(i) * 100 % real(i + 1));
            case "long-remainder" -> i -> { long sum = 0; for (long k = 1; k < 200; k++) sum += (k * i + 12345) % (k + 2); return sum; };
            case "exact-arithmetic" -> i -> Math.addExact(INTS[i], i) + Math.multiplyExact((long) INTS[i], INTS[i + 1]) + Math.multiplyHigh(LONGS[i], LONGS[i + 1]);
            case "unsigned" -> i -> Long.divideUnsigned(LONGS[i], i + 3) + Integer.remainderUnsigned(-INTS[i], i + 1) + Long.compareUnsigned(LONGS[i], i);
            case "bits" -> i -> Long.bitCount(LONGS[i]) + Long.reverseBytes(LONGS[i]) + Integer.reverse(i) + Long.numberOfTrailingZeros(LONGS[i]);
            case "random" -> { Random random = new Random(2); yield i -> random.nextInt(100) + rounded(random.nextGaussian()); }
            case "big-multiply" -> i -> big.multiply(other).add(big).shiftLeft(i & 63).shiftRight(7).bitLength();
            case "big-divide" -> i -> big.mod(other).intValue();
            case "big-power" -> i -> i % 10 == 0 ? other.modPow(other, big).intValue() : 0;
            case "big-decimal" -> i -> BigDecimal.valueOf(INTS[i], 2).multiply(BigDecimal.valueOf(107, 2)).setScale(2, RoundingMode.HALF_EVEN).longValue();
            case "dates" -> i -> LocalDate.ofEpochDay(i * 37L).plusMonths(5).atStartOfDay(ZoneOffset.UTC).toEpochSecond();

            case "array-equals" -> i -> (Arrays.equals(BYTES, copy) ? 1 : 0) + Arrays.mismatch(INTS, ints);
            case "array-hash" -> i -> Arrays.hashCode(INTS);
            case "array-fill" -> i -> { Arrays.fill(ints, i); return ints[7]; };
            case "array-copy" -> i -> Arrays.copyOf(INTS, 16 + (i & 15)).length + Arrays.copyOfRange(WORDS, i & 15, 40)[1].length() + OBJECTS.clone().length;
            case "array-sort" -> i -> { int[] part = Arrays.copyOfRange(INTS, i % 900, i % 900 + 100); Arrays.sort(part); return part[50]; };
            case "array-search" -> { Arrays.sort(ints); yield i -> Arrays.binarySearch(ints, INTS[i]); }
            case "array-grid" -> i -> new int[8 + (i & 3)][8].length;
            case "list-copy" -> i -> new ArrayList<>(NUMBERS).size() + List.copyOf(NUMBERS).size();
            case "list-add-all" -> i -> { List<Integer> list = new ArrayList<>(NUMBERS); list.addAll(100, NUMBERS); return list.get(i % 400); };
            case "list-to-array" -> i -> NUMBERS.toArray(new Integer[0])[i % 200];
            case "list-grow" -> i -> { List<String> list = new ArrayList<>(); for (int k = 0; k < 50; k++) list.add(word(k)); return list.size(); };
            case "list-sort" -> i -> { List<Integer> list = new ArrayList<>(NUMBERS); list.sort(Comparator.reverseOrder()); return list.get(3); };
            case "list-contains" -> i -> NUMBERS.indexOf(INTS[i]);
            case "map-get" -> i -> map.get(word(i)) + concurrent.get(word(i + 1));
            case "map-build" -> i -> { Map<Integer, Integer> counts = new HashMap<>(); for (int k = 0; k < 50; k++) counts.merge(INTS[k] & 63, 1, Integer::sum); return counts.size(); };
            case "tree-get" -> i -> tree.get(word(i));
            case "identity-map" -> i -> { Map<Object, Object> seen = new IdentityHashMap<>(); for (int k = 0; k < 16; k++) seen.put(new Object(), ""); return seen.size(); };
            case "priority-queue" -> i -> { Queue<Integer> queue = new PriorityQueue<>(NUMBERS); return queue.poll() + queue.poll(); };
            case "bit-set" -> i -> BitSet.valueOf(LONGS).cardinality();
            case "enums" -> i -> EnumSet.of(Colour.values()[i % 3], Colour.valueOf("RED")).size();
            case "records" -> i -> new Point(i, 2, word(i)).hashCode() + (new Point(i, 2, "a").equals(new Point(3, 2, "a")) ? 1 : 0);
            case "stream-group" -> i -> NUMBERS.stream().collect(Collectors.groupingBy(n -> n & 7, Collectors.counting())).size();
            case "heap-buffer" -> i -> { long sum = 0; for (heap.clear(); heap.hasRemaining(); ) sum += heap.getInt(); return sum; };
            case "direct-buffer" -> i -> { long sum = 0; for (int k = 0; k < 4096; k += 8) direct.putLong(k, sum += direct.getLong(k)); return sum; };
            case "buffer-bulk" -> i -> direct.clear().put(BYTES, i, 64).flip().get(copy, 0, 64).position();

            case "class-queries" -> i -> (CLASSES[i & 7].isAssignableFrom(CLASSES[i >> 3 & 7]) ? 1 : 0) + CLASSES[i & 7].getModifiers() + (CLASSES[i & 7].getSuperclass() == null ? 1 : 0);
            case "class-kinds" -> i -> (CLASSES[i & 7].isInstance(OBJECTS[i >> 3 & 7]) ? 1 : 0) + (CLASSES[i & 7].isInterface() ? 1 : 0) + (OBJECTS[i & 7].getClass().isArray() ? 1 : 0);
            case "new-array-of-class" -> i -> Array.getLength(kept = Array.newInstance(CLASSES[i & 7], 1 + (i & 3)));
            case "interface-tests" -> i -> OBJECTS[i & 7] instanceof Comparable ? 1 : OBJECTS[i & 7] instanceof Collection ? 2 : 3;
            case "reflective-call" -> i -> (Integer) length.invoke(word(i));
            case "weak-reference" -> i -> (weak.get() == map ? 1 : 0) + (new WeakReference<>(map).get() == null ? 1 : 0);
            case "throw-with-trace" -> i -> { try { return descend(20, k -> Integer.parseInt("x")); } catch (NumberFormatException e) { return 1; } };
            case "stack-walk" -> i -> descend(300, k -> StackWalker.getInstance().walk(frames -> frames.limit(2).count()));
            case "clock" -> i -> System.nanoTime() + System.currentTimeMillis() == 0 ? 1 : 0;

            case "thread-local" -> i -> local.get() + (Thread.currentThread().isInterrupted() ? 1 : 0);
            case "atomics" -> i -> atomic.incrementAndGet() + atomic.getAndSet(i);
            case "string-buffer" -> i -> new StringBuffer().append(word(i)).append(i).length();
            case "nested-locks" -> i -> nested(1000);
            case "contended-monitor" -> contended(() -> { synchronized (map) { shared++; } });
            case "contended-lock" -> contended(() -> { lock.lock(); shared++; lock.unlock(); });
            case "contended-adder" -> contended(new LongAdder()::increment);
            case "hand-off" -> handOff();

            case "parser" -> i -> new Parser("(1+2*3)*(4+(5*6+7)*8)+9*(1+(2+(3+(4+5)*6)))").sum();
            case "deep-allocation" -> i -> chain(500) == null ? 0 : 1;
            case "permutations" -> i -> permute(new int[] {1, 2, 3, 4, 5}, 0);
            case "idle-loops" -> i -> { for (int a = 0; a < i; a++) for (int b = 0; b < i; b++) {} return 0; };
            default -> throw new IllegalArgumentException("no idiom " + name);
        };
    }

    static long round(Idiom idiom) throws Throwable {
        long sum = 0;
        for (int i = 0; i < 1000; i++) sum += idiom.run(i);
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        Idiom idiom = find(args[0]);
        StringBuilder report = new StringBuilder("checksum " + round(idiom));
        for (long end = System.nanoTime() + Long.parseLong(args[1]) * 1_000_000, start; (start = System.nanoTime()) < end; ) {
            int rounds = 0;
            for (; System.nanoTime() - start < 20_000_000; rounds++) shared += round(idiom);
            report.append("\niteration_ns ").append((System.nanoTime() - start) / rounds);
        }
        System.out.println(report);
    }
}
