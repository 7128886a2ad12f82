import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.function.IntUnaryOperator;

/** Defines many subclasses of one class in one loader, and calls each often enough to get it compiled. */
public class ManyClasses {
    abstract static class Base implements IntUnaryOperator {}

    static class Leaf00000 extends Base {
        @Override
        public int applyAsInt(int value) {
            return value + 1;
        }
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        int count = Boolean.getBoolean("large") ? 50_000 : 5_000;
        String template;
        try (InputStream file = ManyClasses.class.getResourceAsStream("ManyClasses$Leaf00000.class")) {
            template = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
        int total = 0;
        for (int i = 1; i <= count; i++) {
            byte[] renamed = template.replace("Leaf00000", "Leaf%05d".formatted(i)).getBytes(StandardCharsets.ISO_8859_1);
            Base leaf = (Base) MethodHandles.lookup().defineClass(renamed).getDeclaredConstructor().newInstance();
            for (int call = 0; call < 500; call++) total = leaf.applyAsInt(total);
        }
        System.out.println(total == 500 * count);
    }
}
