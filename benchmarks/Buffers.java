import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Binary messages: writes and reads them through heap and direct buffers, with UTF-8 text. */
public class Buffers extends Benchmark {
    private final ByteBuffer[] buffers = {
        ByteBuffer.allocate(1 << 19), ByteBuffer.allocateDirect(1 << 19).order(ByteOrder.LITTLE_ENDIAN),
    };
    private final String[] names = {"temperature", "pression atmosphérique", "humidity", "wind speed at ten metres"};

    Buffers() {
        super(25, 63992272220000L);
    }

    @Override
    long round() {
        long summary = 0;
        for (ByteBuffer buffer : buffers) {
            buffer.clear();
            for (int i = 0; i < 8000; i++) {
                byte[] name = names[i & 3].getBytes(StandardCharsets.UTF_8);
                buffer.putInt(i).putLong(i * 1_000_003L).putDouble(i / 4.0).putShort((short) name.length).put(name);
            }
            buffer.flip();
            while (buffer.hasRemaining()) {
                summary += buffer.getInt() + buffer.getLong() + (long) buffer.getDouble();
                byte[] name = new byte[buffer.getShort()];
                buffer.get(name);
                summary += new String(name, StandardCharsets.UTF_8).length();
            }
        }
        return summary;
    }

    public static void main(String[] args) {
        new Buffers().measure(args);
    }
}
