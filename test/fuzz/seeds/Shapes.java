import java.lang.annotation.*;
import java.util.function.LongSupplier;

sealed interface Shapes {
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.PARAMETER})
  @interface Unit {
    String[] value() default {"m"};
  }

  record Box<T>(@Unit("cm") long side, T[] items) implements Shapes {
    static final double SCALE = 2.5;

    @Unit
    LongSupplier area(int power) throws Exception {
      try {
        return switch (power) {
          case 1, 2, 3 -> () -> side * power;
          default -> throw new Exception("power " + items[power]);
        };
      } finally {
        items[0] = null;
      }
    }
  }
}
