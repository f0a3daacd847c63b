package dev.pakfs.mount.platform;

import static java.util.Objects.requireNonNullElse;

import com.sun.security.auth.module.UnixSystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.mount.jnr.FuseLibrary;
import dev.pakfs.mount.jnr.JnrBackend;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** macOS, with macFUSE or FUSE-T. Both attach a volume some time after the call that mounts it. */
final class MacPlatform extends UnixPlatform {
    @Override
    public List<BackendName> backends() {
        return List.of(BackendName.JNR);
    }

    @Override
    public Backend loadBackend(BackendName name, boolean poll) throws PakfsException {
        return new JnrBackend(FuseLibrary.MACFUSE);
    }

    /** A volume has another device than the folder that holds it. One whose process has died cannot be looked at. */
    @Override
    public boolean isMountPoint(Path directory) throws PakfsException {
        Path parent = requireNonNullElse(directory.getParent(), directory);
        return touch(directory, () -> {
            try {
                return !Files.getAttribute(directory, "unix:dev").equals(Files.getAttribute(parent, "unix:dev"));
            } catch (NoSuchFileException e) {
                return false;
            } catch (IOException e) {
                return Files.isDirectory(parent);
            }
        });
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

    /** The system's own program ends a volume of either driver, where {@code fuse_unmount} would need the channel. */
    @Override
    public void unmount(MountEntry mount, boolean force) throws PakfsException {
        if (state(mount) == MountEntry.State.DEAD && !isMountPoint(mount.directory())) {
            return;
        }
        List<String> command = new ArrayList<>(List.of("/usr/bin/env", "PATH=/sbin:/bin", "umount"));
        if (force) {
            command.add("-f");
        }
        command.add(mount.directory().toString());
        Fusermount.runUnmount(command, mount.directory());
    }

    /** The workers end when the volume is detached, so while one runs it is still ours. */
    @Override
    public void unmountOwn(MountEntry own, Backend.Mounted mounted) throws PakfsException {
        if (mounted.workers().stream().anyMatch(Thread::isAlive)) {
            unmount(own, true);
        }
    }

    @Override
    public PrivateFolder privateFolder() {
        return PrivateFolder.ofUnixUser((int) new UnixSystem().getUid());
    }

    @Override
    public ClientSupervisor superviseClient() {
        return new UnixSupervisor(libc(), new TrackedOrphans(libc()));
    }
}
