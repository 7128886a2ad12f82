package scheme;

import hunch.Speculation.ProfileEachCall;

/** The procedures that call another for each element. */
public final class Traversals {
    private Traversals() {}

    @ProfileEachCall public static Object map(Object function, Object list) {
        Pair head = new Pair(null, Constant.NIL);
        for (Pair last = head; list != Constant.NIL; list = Lists.cdr(list))
            last.cdr = last = new Pair(Check.procedure(function).call1(Lists.car(list)), Constant.NIL);
        return head.cdr;
    }

    @ProfileEachCall public static void forEach(Object function, Object list) {
        for (; list != Constant.NIL; list = Lists.cdr(list)) Check.procedure(function).call1(Lists.car(list));
    }

    @ProfileEachCall public static Object filter(Object test, Object list) {
        Pair head = new Pair(null, Constant.NIL);
        for (Pair last = head; list != Constant.NIL; list = Lists.cdr(list))
            if (Check.procedure(test).call1(Lists.car(list)) != Constant.FALSE) last.cdr = last = new Pair(Lists.car(list), Constant.NIL);
        return head.cdr;
    }

    @ProfileEachCall public static Object foldLeft(Object function, Object result, Object list) {
        for (; list != Constant.NIL; list = Lists.cdr(list)) result = Check.procedure(function).call2(result, Lists.car(list));
        return result;
    }

    public static Object foldRight(Object function, Object result, Object list) {
        for (list = Lists.reverse(list); list != Constant.NIL; list = Lists.cdr(list))
            result = Check.procedure(function).call2(Lists.car(list), result);
        return result;
    }

    /** These take the function, then one sequence for each of its arguments. The shortest ends the traversal. */
    public static Object map(Object[] arguments) {
        if (arguments.length < 2) throw new Failure("expected a procedure and at least one sequence");
        Pair head = new Pair(null, Constant.NIL);
        for (Pair last = head; ; ) {
            Object[] row = new Object[arguments.length - 1];
            for (int i = 0; i < row.length; i++) {
                if (arguments[i + 1] == Constant.NIL) return head.cdr;
                row[i] = Lists.car(arguments[i + 1]);
                arguments[i + 1] = Lists.cdr(arguments[i + 1]);
            }
            last.cdr = last = new Pair(Check.procedure(arguments[0]).apply(row), Constant.NIL);
        }
    }

    public static void forEach(Object[] arguments) { map(arguments); }
    public static void vectorForEach(Object[] arguments) { vectorMap(arguments); }

    public static Object vectorMap(Object[] arguments) {
        for (int i = 1; i < arguments.length; i++) arguments[i] = Vectors.vectorToList(arguments[i]);
        return Vectors.listToVector(map(arguments));
    }

    public static void stringForEach(Object function, Object text) { forEach(function, Strings.stringToList(text)); }
}
