// MIN-JDK: 21
// EXPECT: PatternSwitches::area keeps no allocation
// EXPECT: PatternSwitches::reflect inlines PatternSwitches::twice
import java.lang.reflect.*;

/** Pattern switches and reflection both run on method handles, which fold to direct code. */
public class PatternSwitches {
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Box(int width, int height) implements Shape {}
    record Both(Shape first, Shape second) implements Shape {}
    enum Corner implements Shape { NEAR, FAR }

    static int area(Shape shape) {
        return switch (shape) {
            case Circle(int radius) when radius < 0 -> -1;
            case Circle circle -> 3 * circle.radius() * circle.radius();
            case Box(int width, int height) -> width * height;
            case Both(Box first, Shape second) -> first.width();
            case Both both -> 7;
            case Corner.NEAR -> 1;
            case Corner.FAR -> 2;
        };
    }

    static int classify(Object value) {
        return switch (value) {
            case null -> 0;
            case Integer i when i > 5 -> 1;
            case String text -> text.length();
            case int[] numbers -> numbers.length;
            case Corner corner -> switch (corner) { case NEAR -> 10; case Corner other -> 11; };
            default -> -1;
        };
    }

    static int twice(int x) { return 100 / x * 2; }
    static int counter;

    static final Method TWICE;
    static final Field COUNTER;
    static final Constructor<Box> BOX;
    static {
        try {
            TWICE = PatternSwitches.class.getDeclaredMethod("twice", int.class);
            COUNTER = PatternSwitches.class.getDeclaredField("counter");
            BOX = Box.class.getDeclaredConstructor(int.class, int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int reflect(Object argument) throws ReflectiveOperationException {
        COUNTER.setInt(null, COUNTER.getInt(null) + 1);
        return (Integer) TWICE.invoke(null, argument) + BOX.newInstance(2, argument).height();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Shape[] shapes = {new Circle(2), new Box(3, 4), new Circle(-1), new Both(new Box(5, 6), null), new Both(null, null), Corner.NEAR, Corner.FAR};
        Object[] values = {7, "text", null, 3, new int[2], Corner.NEAR, Corner.FAR, 2.5};
        for (int kinds : new int[] {2, 100}) {
            long hash = 0;
            for (int i = 0; i < 6000; i++)
                hash = hash * 31 + area(shapes[i % Math.min(kinds, shapes.length)]) + classify(values[i % Math.min(kinds, values.length)]) + reflect(1 + i % 9);
            System.out.println(hash + " " + counter);
        }
        for (Object argument : new Object[] {0, "text", null, (short) 5})
            try {
                System.out.println(reflect(argument));
            } catch (InvocationTargetException | IllegalArgumentException e) {
                System.out.println(e.getClass().getName() + " " + (e.getCause() == null ? null : e.getCause().getClass()));
            }
    }
}
