package scheme;

import hunch.Speculation.TailCalls;

/** A subclass overrides the method for each count of arguments that it takes, or else callMany. */
public abstract class Procedure {
    public abstract String name();

    @TailCalls public Object call0() { return callMany(new Object[] {}); }
    @TailCalls public Object call1(Object a) { return callMany(new Object[] {a}); }
    @TailCalls public Object call2(Object a, Object b) { return callMany(new Object[] {a, b}); }
    @TailCalls public Object call3(Object a, Object b, Object c) { return callMany(new Object[] {a, b, c}); }
    @TailCalls public Object call4(Object a, Object b, Object c, Object d) {
        return callMany(new Object[] {a, b, c, d});
    }
    @TailCalls public Object call5(Object a, Object b, Object c, Object d, Object e) {
        return callMany(new Object[] {a, b, c, d, e});
    }
    @TailCalls public Object call6(Object a, Object b, Object c, Object d, Object e, Object f) {
        return callMany(new Object[] {a, b, c, d, e, f});
    }
    @TailCalls public Object call7(Object a, Object b, Object c, Object d, Object e, Object f, Object g) {
        return callMany(new Object[] {a, b, c, d, e, f, g});
    }

    public Object callMany(Object[] arguments) { throw wrongCount(arguments); }

    @TailCalls final Object apply(Object[] all) {
        switch (all.length) {
            case 0: return call0();
            case 1: return call1(all[0]);
            case 2: return call2(all[0], all[1]);
            case 3: return call3(all[0], all[1], all[2]);
            case 4: return call4(all[0], all[1], all[2], all[3]);
            case 5: return call5(all[0], all[1], all[2], all[3], all[4]);
            case 6: return call6(all[0], all[1], all[2], all[3], all[4], all[5]);
            case 7: return call7(all[0], all[1], all[2], all[3], all[4], all[5], all[6]);
            default: return callMany(all);
        }
    }

    private Failure wrongCount(Object[] arguments) {
        return new Failure(name() + " cannot take " + arguments.length + (arguments.length == 1 ? " argument" : " arguments"));
    }
}
