package scheme;

import hunch.Speculation.DontInline;
import hunch.Speculation.ForceInline;

/** Casts that fail with Scheme's own words. */
public final class Check {
    private Check() {}

    @ForceInline public static Procedure procedure(Object x) {
        if (x instanceof Procedure) return (Procedure) x;
        throw Failure.expected("a procedure", x);
    }

    @ForceInline static Pair pair(Object x) {
        if (x instanceof Pair) return (Pair) x;
        throw Failure.expected("a pair", x);
    }

    @ForceInline static Object[] vector(Object x) {
        if (x instanceof Object[]) return (Object[]) x;
        throw Failure.expected("a vector", x);
    }

    @ForceInline static Text text(Object x) {
        if (x instanceof Text) return (Text) x;
        throw Failure.expected("a string", x);
    }

    @ForceInline static Char character(Object x) {
        if (x instanceof Char) return (Char) x;
        throw Failure.expected("a character", x);
    }

    @ForceInline static Symbol symbol(Object x) {
        if (x instanceof Symbol) return (Symbol) x;
        throw Failure.expected("a symbol", x);
    }

    @ForceInline static Table table(Object x) {
        if (x instanceof Table) return (Table) x;
        throw Failure.expected("a hash table", x);
    }

    /** An integer from 0 up to the limit, which is left out. */
    @ForceInline static int index(Object x, long limit) {
        if (x instanceof Fixnum && ((Fixnum) x).value >= 0 && ((Fixnum) x).value < limit) return (int) ((Fixnum) x).value;
        throw outOfRange(x, limit);
    }

    static int size(Object x) { return index(x, Integer.MAX_VALUE); }

    /** A variable holds null until it is defined. */
    @ForceInline public static Object defined(Object value, String complaint) {
        if (value == null) throw new Failure(complaint);
        return value;
    }

    @DontInline private static Failure outOfRange(Object x, long limit) {
        return Failure.expected("an integer from 0 and below " + limit, x);
    }
}
