// A field that was taken for a constant is rewritten, in each way that Java has, while its reader waits on a call.
// SOURCES: ../Inputs/Trace.java
// OPTIONS: -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,RewrittenFields::step
// EXPECT: RewrittenFields::read bets on unchanged_field
// EXPECT: RewrittenFields::read traps for invalidated
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class RewrittenFields {
    static class Settings {
        int plain = 1;
        final long reflected = Long.parseLong("2");
        String handled = "three";
        double varied = 4;
        int unsafe = 5;
    }

    static final Settings SETTINGS = new Settings();
    static int limit = 6;
    static int reflectedLimit = 7;

    static void step(int way) throws Throwable {
        switch (way) {
            case 0 -> SETTINGS.plain = 10;
            case 1 -> limit = 60;
            case 2 -> accessible(Settings.class, "reflected").setLong(SETTINGS, 20);
            case 3 -> accessible(RewrittenFields.class, "reflectedLimit").setInt(null, 70);
            case 4 -> MethodHandles.lookup().findSetter(Settings.class, "handled", String.class).invoke(SETTINGS, "x");
            case 5 -> MethodHandles.lookup().findVarHandle(Settings.class, "varied", double.class).set(SETTINGS, 40.0);
            case 6 -> {
                Unsafe unsafe = (Unsafe) accessible(Unsafe.class, "theUnsafe").get(null);
                unsafe.putInt(SETTINGS, unsafe.objectFieldOffset(accessible(Settings.class, "unsafe")), 50);
            }
            default -> {}
        }
    }

    static Field accessible(Class<?> holder, String name) throws NoSuchFieldException {
        Field field = holder.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static long read(int way) throws Throwable {
        step(way);
        Settings s = SETTINGS;
        return s.plain + s.reflected + s.handled.length() + (long) s.varied + s.unsafe + limit + reflectedLimit;
    }

    static int limit() { return limit; }
    static long reflected() { return SETTINGS.reflected; }
    static int reflectedLimit() { return reflectedLimit; }
    static String handled() { return SETTINGS.handled; }
    static double varied() { return SETTINGS.varied; }
    static int unsafe() { return SETTINGS.unsafe; }

    public static void main(String[] args) throws Throwable {
        for (int way = 0; way < 8; way++) {
            for (int i = 0; i < 1100; i++) {
                Trace.add(read(-1));
                Trace.add(limit() + reflected() + reflectedLimit() + handled().length() + varied() + unsafe());
            }
            System.out.println(read(way));
        }
        Trace.print("reads");
    }
}
