package scheme;

import hunch.Speculation.ProfileEachCall;
import java.util.HashMap;
import java.util.Map;

/** A hash table, with the procedures of R6RS. Those of SRFI 69 are other names for them. */
public final class Table {
    /** Makes the map compare what it holds by equal?. The values that need none compare by eqv? on their own. */
    private static final class Contents {
        final Object value;

        Contents(Object value) { this.value = value; }

        @Override public int hashCode() { return Equality.hash(value); }
        @Override public boolean equals(Object other) { return other instanceof Contents && Equality.isEqual(value, ((Contents) other).value); }
    }

    private final HashMap<Object, Object> map = new HashMap<>();
    private final boolean comparesContents;

    private Table(boolean comparesContents) { this.comparesContents = comparesContents; }

    public static Object makeEqvHashtable() { return new Table(false); }
    public static Object makeEqvHashtable(Object size) { return makeEqvHashtable(); }
    public static Object makeHashTable() { return new Table(true); }
    public static Object makeHashtable(Object hash, Object sameness) { return makeHashTable(sameness); }

    public static Object makeHashTable(Object sameness) {
        String name = Check.procedure(sameness).name();
        if (name.equals("eq?") || name.equals("eqv?")) return new Table(false);
        if (name.equals("equal?") || name.equals("string=?")) return new Table(true);
        throw new Failure("a hash table that compares by " + name + " is not supported");
    }

    public static boolean isHashtable(Object x) { return x instanceof Table; }
    public static Object hashtableSize(Object table) { return new Fixnum(mapOf(table).size()); }
    public static void hashtableSet(Object table, Object key, Object value) { mapOf(table).put(keyFor(table, key), value); }
    public static void hashtableDelete(Object table, Object key) { mapOf(table).remove(keyFor(table, key)); }
    public static boolean hashtableContains(Object table, Object key) { return mapOf(table).containsKey(keyFor(table, key)); }
    public static Object hashtableKeys(Object table) { return Vectors.listToVector(hashTableKeys(table)); }

    public static Object hashtableRef(Object table, Object key, Object absent) {
        return mapOf(table).getOrDefault(keyFor(table, key), absent);
    }

    @ProfileEachCall public static void hashtableUpdate(Object table, Object key, Object function, Object absent) {
        hashtableSet(table, key, Check.procedure(function).call1(hashtableRef(table, key, absent)));
    }

    public static Object hashTableRef(Object table, Object key) {
        return Check.defined(hashtableRef(table, key, null), "the hash table has no such key");
    }

    public static Object hashTableRef(Object table, Object key, Object whenAbsent) {
        Object value = hashtableRef(table, key, null);
        return value != null ? value : Check.procedure(whenAbsent).call0();
    }

    public static Object hashTableKeys(Object table) { return columnOf(table, true); }
    public static Object hashTableValues(Object table) { return columnOf(table, false); }

    public static Object hashTableToAlist(Object table) {
        Object list = Constant.NIL;
        for (Map.Entry<Object, Object> entry : mapOf(table).entrySet()) {
            Object key = entry.getKey() instanceof Contents ? ((Contents) entry.getKey()).value : entry.getKey();
            list = new Pair(new Pair(key, entry.getValue()), list);
        }
        return list;
    }

    private static Object columnOf(Object table, boolean isOfKeys) {
        Object list = hashTableToAlist(table);
        for (Object rest = list; rest != Constant.NIL; rest = Lists.cdr(rest))
            Lists.setCar(rest, isOfKeys ? Lists.car(Lists.car(rest)) : Lists.cdr(Lists.car(rest)));
        return list;
    }

    private static HashMap<Object, Object> mapOf(Object table) { return Check.table(table).map; }

    private static Object keyFor(Object table, Object key) {
        boolean hasContents = key instanceof Text || key instanceof Pair || key instanceof Object[];
        return hasContents && Check.table(table).comparesContents ? new Contents(key) : key;
    }
}
