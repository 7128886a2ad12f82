package scheme;

import hunch.Speculation.ForceInline;

public final class Lists {
    private Lists() {}

    @ForceInline public static Object cons(Object car, Object cdr) { return new Pair(car, cdr); }
    @ForceInline public static Object car(Object pair) { return Check.pair(pair).car; }
    @ForceInline public static Object cdr(Object pair) { return Check.pair(pair).cdr; }
    @ForceInline public static void setCar(Object pair, Object value) { Check.pair(pair).car = value; }
    @ForceInline public static void setCdr(Object pair, Object value) { Check.pair(pair).cdr = value; }

    public static Object list(Object[] elements) { return rest(elements, 0); }
    public static Object length(Object list) { return new Fixnum(count(list)); }
    public static boolean isList(Object x) { return measure(x) >= 0; }
    public static Object listRef(Object list, Object index) { return car(listTail(list, index)); }
    public static void listSet(Object list, Object index, Object value) { setCar(listTail(list, index), value); }
    public static Object makeList(Object size, Object fill) { return list((Object[]) Vectors.makeVector(size, fill)); }
    public static Object listCopy(Object list) { return append(list, Constant.NIL); }

    /** The list of the elements from `first` on. */
    public static Object rest(Object[] elements, int first) {
        Object list = Constant.NIL;
        for (int i = elements.length - 1; i >= first; i--) list = new Pair(elements[i], list);
        return list;
    }

    public static Object listTail(Object list, Object index) {
        for (int i = Check.size(index); i > 0; i--) list = cdr(list);
        return list;
    }

    public static Object lastPair(Object list) {
        while (cdr(list) instanceof Pair) list = cdr(list);
        return list;
    }

    public static Object reverse(Object list) {
        Object reversed = Constant.NIL;
        for (; list != Constant.NIL; list = cdr(list)) reversed = new Pair(car(list), reversed);
        return reversed;
    }

    public static Object append(Object list, Object tail) {
        if (list == Constant.NIL) return tail;
        Pair first = new Pair(car(list), tail);
        for (Pair last = first; (list = cdr(list)) != Constant.NIL; ) last.cdr = last = new Pair(car(list), tail);
        return first;
    }

    public static Object append(Object[] lists) {
        Object result = lists.length == 0 ? Constant.NIL : lists[lists.length - 1];
        for (int i = lists.length - 2; i >= 0; i--) result = append(lists[i], result);
        return result;
    }

    public static Object memv(Object x, Object list) {
        while (list != Constant.NIL && !Equality.isEqv(x, car(list))) list = cdr(list);
        return list == Constant.NIL ? Constant.FALSE : list;
    }

    public static Object member(Object x, Object list) {
        while (list != Constant.NIL && !Equality.isEqual(x, car(list))) list = cdr(list);
        return list == Constant.NIL ? Constant.FALSE : list;
    }

    public static Object assv(Object key, Object list) {
        while (list != Constant.NIL && !Equality.isEqv(key, car(car(list)))) list = cdr(list);
        return list == Constant.NIL ? Constant.FALSE : car(list);
    }

    public static Object assoc(Object key, Object list) {
        while (list != Constant.NIL && !Equality.isEqual(key, car(car(list)))) list = cdr(list);
        return list == Constant.NIL ? Constant.FALSE : car(list);
    }

    static int count(Object list) {
        int length = measure(list);
        if (length < 0) throw Failure.expected("a list", list);
        return length;
    }

    /** -1 for anything but a list that ends. On a cycle, the pair that is looked at meets one at half its speed. */
    private static int measure(Object list) {
        int length = 0;
        for (Object slow = list; list instanceof Pair; ) {
            list = ((Pair) list).cdr;
            if (++length % 2 == 0) slow = ((Pair) slow).cdr;
            if (list == slow) return -1;
        }
        return list == Constant.NIL ? length : -1;
    }
}
