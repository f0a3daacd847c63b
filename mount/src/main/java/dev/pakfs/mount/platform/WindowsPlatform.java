package dev.pakfs.mount.platform;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.jnr.FuseLibrary;
import dev.pakfs.mount.jnr.JnrBackend;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Windows, with WinFsp. A mount lasts exactly as long as the loop in its process, and only that process can end it. */
final class WindowsPlatform implements Platform {
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:[\\\\/]?");

    /** What a daemon writes to standard error once it has detached. No message contains it. */
    private static final int DETACHED = 0;

    @Override
    public List<BackendName> backends() {
        return List.of(BackendName.JNR);
    }

    @Override
    public Backend loadBackend(BackendName name, boolean poll) throws PakfsException {
        return new JnrBackend(FuseLibrary.WINFSP);
    }

    @Override
    public Optional<String> driverNotice() {
        return Optional.of(
                "WinFsp - Windows File System Proxy, Copyright (C) Bill Zissimopoulos, https://github.com/winfsp/winfsp");
    }

    /** A drive is spelled as its root, and {@code *} is the last free one. Windows cannot give a mount's real path. */
    @Override
    public Path resolveMountPoint(String given) throws PakfsException {
        if (given.equals("*")) {
            return freeDrive();
        } else if (DRIVE.matcher(given).matches()) {
            return drive(Character.toUpperCase(given.charAt(0)));
        }
        Path path = Path.of(given).toAbsolutePath().normalize();
        return path.getParent() == null
                ? path
                : SourceGuard.resolve(path.getParent()).resolve(path.getFileName());
    }

    private Path freeDrive() throws PakfsException {
        for (char letter = 'Z'; letter > 'C'; letter--) {
            if (!isMountPoint(drive(letter))) {
                return drive(letter);
            }
        }
        throw PakfsException.output("*", "no drive letter is free", "Name a folder");
    }

    private static Path drive(char letter) {
        return Path.of(letter + ":\\");
    }

    /** A mounted folder cannot be told from a junction or a plain one, so only drives are known. */
    @Override
    public boolean isMountPoint(Path directory) {
        return directory.getParent() == null && List.of(File.listRoots()).contains(directory.toFile());
    }

    @Override
    public boolean makesMountPoint() {
        return true;
    }

    /** WinFsp knows a drive only as exactly {@code X:}. */
    @Override
    public Path forDriver(Path directory) {
        return DRIVE.matcher(directory.toString()).matches()
                ? Path.of(directory.toString().substring(0, 2))
                : directory;
    }

    @Override
    public List<MountEntry> mounts() {
        return MountFiles.list(privateFolder());
    }

    @Override
    public MountEntry.State state(MountEntry mount) {
        return MountFiles.state(mount);
    }

    @Override
    public void register(MountEntry own) throws PakfsException {
        MountFiles.write(own);
    }

    @Override
    public boolean unmountsFromOutside() {
        return false;
    }

    /** Kills the process if it is still there. WinFsp then removes the mount itself. */
    @Override
    public void unmount(MountEntry mount, boolean force) {
        if (state(mount) != MountEntry.State.DEAD) {
            ProcessHandle.of(mount.pid()).ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    /** The loop removes the mount point as it ends, so it is waited for. */
    @Override
    public void unmountOwn(MountEntry own, Backend.Mounted mounted) throws PakfsException {
        mounted.unmount();
        BoundedWait.until(BoundedWait.STALL, () -> mounted.workers().stream().noneMatch(Thread::isAlive));
    }

    @Override
    public PrivateFolder privateFolder() {
        String home =
                Path.of(System.getProperty("user.home"), "AppData", "Local").toString();
        Path local = Path.of(System.getenv().getOrDefault("LOCALAPPDATA", home));
        return new PrivateFolder(local.resolve("pakfs").resolve("mounts"), OptionalInt.empty());
    }

    @Override
    public ControlTransport controlTransport() {
        return new LoopbackTransport();
    }

    /**
     * The daemon is a javaw.exe, which has no console and so outlives this one. Its arguments go through the environment,
     * which keeps keys out of the process list and needs no quoting.
     */
    @Override
    public OptionalInt startDaemon(
            Supplier<List<String>> pakfs, List<String> arguments, Consumer<byte[]> out, Consumer<byte[]> err)
            throws PakfsException {
        var builder = new ProcessBuilder(new ArrayList<>(pakfs.get()));
        builder.command().set(0, builder.command().get(0) + "w.exe");
        builder.command().add(1, "-Dpakfs.launcher=" + ProcessHandle.current().pid());
        for (int i = 0; i < arguments.size(); i++) {
            builder.command().add("(hidden)");
            builder.environment().put("PAKFS_ARGUMENT_" + i, arguments.get(i));
        }
        try {
            return OptionalInt.of(awaitDetaching(builder.start(), out, err));
        } catch (IOException e) {
            throw PakfsException.output(builder.command().get(0), "it cannot be started", "Mount with --foreground")
                    .causedBy(e);
        }
    }

    private static int awaitDetaching(Process daemon, Consumer<byte[]> out, Consumer<byte[]> err) throws IOException {
        var atCtrlC = new Thread(daemon::destroy);
        Runtime.getRuntime().addShutdownHook(atCtrlC);
        int next = daemon.getErrorStream().read();
        for (; next > DETACHED; next = daemon.getErrorStream().read()) {
            err.accept(new byte[] {(byte) next});
        }
        Runtime.getRuntime().removeShutdownHook(atCtrlC);
        out.accept(daemon.getInputStream().readNBytes(daemon.getInputStream().available()));
        return next == DETACHED ? 0 : daemon.onExit().join().exitValue();
    }

    @Override
    public void detach(int launcher) {
        // Nobody can delete or rename the working folder of a process.
        String elsewhere = System.getenv().getOrDefault("SystemRoot", "C:\\");
        Kernel32.load().SetCurrentDirectoryW((elsewhere + "\0").getBytes(UTF_16LE));
        System.err.write(DETACHED);
        System.err.flush();
    }

    @Override
    public ClientSupervisor superviseClient() {
        return new WindowsSupervisor();
    }

    @Override
    public List<String> writeTrialProgram(Path folder, int exitCode) throws IOException {
        Path shell = Path.of(System.getenv().getOrDefault("ComSpec", "C:\\Windows\\System32\\cmd.exe"));
        Files.write(folder.resolve("program.exe"), Files.readAllBytes(shell));
        return List.of("program.exe", "/d", "/c", "exit", String.valueOf(exitCode));
    }
}
