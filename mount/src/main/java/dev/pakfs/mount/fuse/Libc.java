package dev.pakfs.mount.fuse;

import com.kenai.jffi.MemoryIO;
import java.nio.ByteBuffer;
import jnr.ffi.LastError;
import jnr.ffi.LibraryLoader;
import jnr.ffi.annotations.IgnoreError;

/** The C library of a 64-bit Unix. Every pointer is a plain address, which is the cheapest kind of call to make and to link. */
public interface Libc {
    int ENOENT = 2;
    int EINTR = 4;
    int EAGAIN = 11;

    long read(int descriptor, long buffer, long count);

    long write(int descriptor, long buffer, long count);

    int poll(long descriptors, long count, int timeout);

    @IgnoreError
    int sched_yield();

    int open(long path, int flags);

    int close(int descriptor);

    int dup2(int from, int to);

    int fcntl(int descriptor, int command, long argument);

    int ioctl(int descriptor, long request, long argument);

    int chdir(long path);

    int socketpair(int domain, int type, int protocol, long descriptors);

    long recvmsg(int socket, long message, int flags);

    int posix_spawn_file_actions_init(long actions);

    int posix_spawn_file_actions_adddup2(long actions, int from, int to);

    int posix_spawn_file_actions_destroy(long actions);

    // The environment is no address, because jnr-ffi's stub for six numbers garbles the sixth.
    int posix_spawn(long pid, long path, long actions, long attributes, long arguments, String[] environment);

    int waitpid(int pid, long status, int options);

    int kill(int pid, int signal);

    long signal(int signal, long handler);

    int pthread_sigmask(int how, long signals, long before);

    int prctl(int option, long value, long third, long fourth, long fifth);

    int flock(int descriptor, int operation);

    int getpgid(int pid);

    int setsid();

    int getppid();

    int getuid();

    int getgid();

    static Libc load() {
        return LibraryLoader.create(Libc.class)
                .failImmediately()
                .load(jnr.ffi.Platform.getNativePlatform().getStandardCLibraryName());
    }

    static int errno() {
        return LastError.getLastError(jnr.ffi.Runtime.getSystemRuntime());
    }

    /** The caller keeps the buffer reachable for as long as the address is in use. */
    static long address(ByteBuffer direct) {
        return MemoryIO.getInstance().getDirectBufferAddress(direct);
    }
}
