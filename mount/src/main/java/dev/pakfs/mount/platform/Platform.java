package dev.pakfs.mount.platform;

import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What mounting needs of the operating system. No method waits on a mount without a time limit. */
public interface Platform {
    /** The property lets a test run the logic for macOS on Linux. */
    static Platform current() {
        String system = System.getProperty("pakfs.platform", System.getProperty("os.name"));
        if (system.equals("Linux")) {
            return new LinuxPlatform();
        }
        return system.startsWith("Windows") ? new WindowsPlatform() : new MacPlatform();
    }

    /** The back ends that work here, the default first. */
    List<BackendName> backends();

    /** Refuses in one sentence if FUSE is missing or forbidden. It is quick, and loads no native code. */
    default void checkCanMount(String directory) throws PakfsException {}

    /** Loads native code, which takes a tenth of a second. */
    Backend loadBackend(BackendName name, boolean poll) throws PakfsException;

    /** What the licence of the FUSE driver asks us to show, if anything. */
    default Optional<String> driverNotice() {
        return Optional.empty();
    }

    /** The one spelling of a mount point, by which {@link #mounts} knows it. */
    Path resolveMountPoint(String given) throws PakfsException;

    /** Whether a filesystem of any kind is attached there. */
    boolean isMountPoint(Path directory) throws PakfsException;

    /** Whether the driver makes the mount point itself, and refuses one that exists. */
    default boolean makesMountPoint() {
        return false;
    }

    /** The mount point as the driver wants it spelled. */
    default Path forDriver(Path directory) {
        return directory;
    }

    /** The pakfs mounts, live or dead, the oldest first. */
    List<MountEntry> mounts() throws PakfsException;

    MountEntry.State state(MountEntry mount);

    /** Makes this process's mount known. Call it again if the private folder has been emptied. */
    void register(MountEntry own) throws PakfsException;

    /** Whether {@link #unmount} works on a live mount. If not, its process has to be asked to end it. */
    default boolean unmountsFromOutside() {
        return true;
    }

    /** With {@code force} it detaches the mount even if files on it are open. */
    void unmount(MountEntry mount, boolean force) throws PakfsException;

    /** Ends this process's own mount, even if files on it are open. */
    void unmountOwn(MountEntry own, Backend.Mounted mounted) throws PakfsException;

    /** Lets a process in the state {@code STOPPED} run again. */
    default void resume(MountEntry mount) {}

    /** The folder of the user who runs this process. It may not exist yet. */
    PrivateFolder privateFolder() throws PakfsException;

    ControlTransport controlTransport();

    /**
     * Runs a mount command in a new background process, where no launcher has done so. It relays that process's output,
     * and gives its exit code or, once it has detached, 0. Empty if this process is to mount.
     *
     * @param pakfs gives the command that starts this program, with the path of {@code java} first
     */
    default OptionalInt startDaemon(
            Supplier<List<String>> pakfs, List<String> arguments, Consumer<byte[]> out, Consumer<byte[]> err)
            throws PakfsException {
        return OptionalInt.empty();
    }

    /** Lets the waiting launcher go. From here on only absolute paths work, and nothing that is printed is seen. */
    void detach(int launcher);

    /** Call it once the mount is up, and before the client starts. */
    ClientSupervisor superviseClient();

    /** Writes a program that only exits with the given code into a folder, and gives the command that starts it. */
    List<String> writeTrialProgram(Path folder, int exitCode) throws IOException;

    /** The id by which FUSE names the calling thread, or 0 where no change of layers needs it. */
    default String threadId() {
        return "0";
    }

    /** Whether a file that this process holds open has been deleted. False where the system does not tell. */
    default boolean isDeletedWhileOpen(Path file) {
        return false;
    }
}
