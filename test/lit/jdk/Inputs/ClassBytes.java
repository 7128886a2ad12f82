import java.io.*;

/** Writes class files with no methods. */
public class ClassBytes {
    static final int CLASS = 0x21;
    static final int INTERFACE = 0x601;

    /** `parent` may be null. A class has an instance field, and an interface none. */
    static byte[] of(int flags, String name, String parent, String... interfaces) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(52);
        out.writeShort(2 * interfaces.length + 6);
        for (int i = 0; i < interfaces.length + 2; i++) {
            out.writeByte(1);
            out.writeUTF(i == 0 ? name : i == 1 ? String.valueOf(parent) : interfaces[i - 2]);
            out.writeByte(7);
            out.writeShort(2 * i + 1);
        }
        out.writeByte(1);
        out.writeUTF("B");
        int letterB = 2 * interfaces.length + 5;
        for (int each : new int[] {flags, 2, parent == null ? 0 : 4, interfaces.length}) out.writeShort(each);
        for (int i = 0; i < interfaces.length; i++) out.writeShort(2 * i + 6);
        for (int each : flags == CLASS ? new int[] {1, 1, letterB, letterB, 0} : new int[] {0}) out.writeShort(each);
        out.writeInt(0);
        return bytes.toByteArray();
    }
}
