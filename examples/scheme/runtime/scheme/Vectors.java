package scheme;

import hunch.Speculation.ForceInline;

/** A vector is an Object[]. */
public final class Vectors {
    private Vectors() {}

    public static Object vector(Object[] elements) { return elements; }
    public static Object makeVector(Object size) { return makeVector(size, new Fixnum(0)); }
    public static Object vectorCopy(Object vector) { return Check.vector(vector).clone(); }
    public static Object vectorToList(Object vector) { return Lists.list(Check.vector(vector)); }
    @ForceInline public static Object vectorLength(Object vector) { return new Fixnum(Check.vector(vector).length); }

    @ForceInline public static Object vectorRef(Object vector, Object index) {
        Object[] elements = Check.vector(vector);
        return elements[Check.index(index, elements.length)];
    }

    @ForceInline public static void vectorSet(Object vector, Object index, Object value) {
        Object[] elements = Check.vector(vector);
        elements[Check.index(index, elements.length)] = value;
    }

    public static Object makeVector(Object size, Object fill) {
        Object[] elements = new Object[Check.size(size)];
        vectorFill(elements, fill);
        return elements;
    }

    public static void vectorFill(Object vector, Object fill) {
        Object[] elements = Check.vector(vector);
        for (int i = 0; i < elements.length; i++) elements[i] = fill;
    }

    public static Object listToVector(Object list) {
        Object[] elements = new Object[Lists.count(list)];
        for (int i = 0; i < elements.length; i++, list = Lists.cdr(list)) elements[i] = Lists.car(list);
        return elements;
    }
}
