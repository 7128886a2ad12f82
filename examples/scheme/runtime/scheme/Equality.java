package scheme;

import hunch.Speculation.ForceInline;
import hunch.Speculation.ProfileEachCall;
import java.math.BigInteger;

public final class Equality {
    private Equality() {}

    /** It serves for eq? too, since equal numbers are often different objects. */
    @ForceInline @ProfileEachCall public static boolean isEqv(Object a, Object b) {
        if (a instanceof Fixnum) return b instanceof Fixnum && ((Fixnum) a).value == ((Fixnum) b).value;
        return a == b || (a instanceof Flonum || a instanceof BigInteger) && a.equals(b);
    }

    public static boolean isEqual(Object a, Object b) {
        for (; a instanceof Pair && b instanceof Pair && a != b; a = ((Pair) a).cdr, b = ((Pair) b).cdr)
            if (!isEqual(((Pair) a).car, ((Pair) b).car)) return false;
        if (a instanceof Text && b instanceof Text) return ((Text) a).compareTo((Text) b) == 0;
        if (!(a instanceof Object[] && b instanceof Object[]) || a == b) return isEqv(a, b);
        Object[] x = (Object[]) a, y = (Object[]) b;
        int same = 0;
        while (x.length == y.length && same < x.length && isEqual(x[same], y[same])) same++;
        return same == x.length && same == y.length;
    }

    public static Object equalHash(Object a) { return new Fixnum(hash(a) & Integer.MAX_VALUE); }

    static int hash(Object a) {
        int hash = 1;
        for (; a instanceof Pair; a = ((Pair) a).cdr) hash = 31 * hash + hash(((Pair) a).car);
        if (a instanceof Text) for (int code : ((Text) a).codes) hash = 31 * hash + code;
        else if (a instanceof Object[]) for (Object element : (Object[]) a) hash = 31 * hash + hash(element);
        else hash = 31 * hash + a.hashCode();
        return hash;
    }

    @ForceInline public static boolean isNull(Object x) { return x == Constant.NIL; }
    @ForceInline public static boolean isPair(Object x) { return x instanceof Pair; }
    @ForceInline public static boolean isSymbol(Object x) { return x instanceof Symbol; }
    @ForceInline public static boolean isString(Object x) { return x instanceof Text; }
    @ForceInline public static boolean isChar(Object x) { return x instanceof Char; }
    @ForceInline public static boolean isVector(Object x) { return x instanceof Object[]; }
    @ForceInline public static boolean isProcedure(Object x) { return x instanceof Procedure; }
    @ForceInline public static boolean isBoolean(Object x) { return x == Constant.TRUE || x == Constant.FALSE; }
    @ForceInline public static boolean not(Object x) { return x == Constant.FALSE; }
}
