package wasm;

import static wasm.ValueType.I32;
import static wasm.ValueType.I64;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** WASI preview 1, as far as arguments, the standard streams, clocks, random bytes and exit go. It has no files. */
final class Wasi implements Instance.Imports {
    /** The program has asked to end. */
    static final class Exit extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int status;

        Exit(int status) {
            this.status = status;
        }
    }

    private static final int SUCCESS = 0, BAD_DESCRIPTOR = 8, INVALID = 28, IO_ERROR = 29, UNSUPPORTED = 52, NOT_SEEKABLE = 70;
    private static final long MAY_READ = 1 << 1, MAY_WRITE = 1 << 6;

    /** Set it before any of the module's code runs. */
    Memory memory;

    private final List<String> arguments;
    private final FileInputStream input = new FileInputStream(FileDescriptor.in);
    private final FileOutputStream[] outputs = {null, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err)};
    private final boolean[] isOpen = {true, true, true};

    Wasi(List<String> arguments) {
        this.arguments = arguments;
    }

    /** The C library imports more than most programs call, so any other name gives an error number when it is called. */
    @Override
    public Object find(String module, String name, FunctionType wanted) {
        if (!module.equals("wasi_snapshot_preview1") || wanted == null) return null;
        List<ValueType> parameters = switch (name) {
            case "sched_yield" -> List.of();
            case "proc_exit", "fd_close" -> List.of(I32);
            case "args_get", "args_sizes_get", "environ_get", "environ_sizes_get", "clock_res_get", "fd_fdstat_get",
                "fd_prestat_get", "random_get" -> List.of(I32, I32);
            case "clock_time_get" -> List.of(I32, I64, I32);
            case "fd_read", "fd_write" -> Collections.nCopies(4, I32);
            case "fd_seek" -> List.of(I32, I64, I32, I32);
            default -> wanted.parameters;
        };
        FunctionType type = FunctionType.of(parameters, name.equals("proc_exit") ? List.of() : List.of(I32));
        return new Function(name, type, new Function.Host() {
            @Override
            public long call(long[] values) {
                try {
                    return dispatch(name, values);
                } catch (IOException e) {
                    return IO_ERROR;
                }
            }
        });
    }

    private int dispatch(String name, long[] values) throws IOException {
        int first = values.length > 0 ? (int) values[0] : 0;
        int second = values.length > 1 ? (int) values[1] : 0;
        if (name.startsWith("fd_") && (first < 0 || first >= isOpen.length || !isOpen[first])) return BAD_DESCRIPTOR;
        switch (name) {
            case "proc_exit" -> throw new Exit(first);
            case "args_sizes_get" -> storeSizes(arguments, first, second);
            case "args_get" -> storeStrings(arguments, first, second);
            case "environ_sizes_get" -> storeSizes(List.of(), first, second);
            case "environ_get", "sched_yield" -> {}
            case "clock_res_get", "clock_time_get" -> {
                if (first < 0 || first > 3) return INVALID;
                memory.storeLong((int) values[values.length - 1], 0, name.equals("clock_res_get") ? 1000 : timeOf(first));
            }
            case "random_get" -> {
                ByteBuffer target = memory.view(first, second);
                byte[] bytes = new byte[second];
                new SecureRandom().nextBytes(bytes);
                target.put(bytes);
            }
            case "fd_close" -> isOpen[first] = false;
            case "fd_fdstat_get" -> {
                memory.fill(second, 0, 24);
                memory.storeLong(second, 8, first == 0 ? MAY_READ : MAY_WRITE);
            }
            case "fd_read", "fd_write" -> {
                if (name.equals("fd_read") != (first == 0)) return BAD_DESCRIPTOR;
                memory.storeInt((int) values[3], 0, move(first, second, (int) values[2]));
            }
            case "fd_prestat_get" -> {
                return BAD_DESCRIPTOR;
            }
            default -> {
                return name.equals("fd_seek") ? NOT_SEEKABLE : UNSUPPORTED;
            }
        }
        return SUCCESS;
    }

    private static byte[] terminated(String text) {
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }

    private void storeSizes(List<String> strings, int count, int size) {
        int bytes = 0;
        for (String text : strings) bytes += terminated(text).length;
        memory.storeInt(count, 0, strings.size());
        memory.storeInt(size, 0, bytes);
    }

    private void storeStrings(List<String> strings, int pointers, int buffer) {
        for (int i = 0; i < strings.size(); i++) {
            byte[] bytes = terminated(strings.get(i));
            memory.storeInt(pointers, 4 * i, buffer);
            memory.copyFrom(bytes, buffer, 0, bytes.length);
            buffer += bytes.length;
        }
    }

    /** In nanoseconds. The clocks are the real time, a monotonic one, and two for the processor's time. */
    private static long timeOf(int clock) {
        if (clock == 0) return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
        return clock == 1 ? System.nanoTime() : ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Reads or writes a list of buffers, and returns the number of bytes. A read waits only once. */
    private int move(int descriptor, int buffers, int count) throws IOException {
        int moved = 0;
        for (long i = 0; i < Integer.toUnsignedLong(count); i++) {
            ByteBuffer buffer = memory.view(memory.loadInt(buffers, (int) (8 * i)), memory.loadInt(buffers, (int) (8 * i + 4)));
            if (!buffer.hasRemaining()) continue;
            if (descriptor == 0) return Math.max(input.read(buffer.array(), buffer.position(), buffer.remaining()), 0);
            outputs[descriptor].write(buffer.array(), buffer.position(), buffer.remaining());
            moved += buffer.remaining();
        }
        return moved;
    }
}
