package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import ru.serce.jnrfuse.FuseException;
import ru.serce.jnrfuse.utils.WinPathUtils;

/** The libraries that offer libfuse 2's interface, and what differs between them. */
public enum FuseLibrary {
    /** libfuse 2 itself, on Linux. */
    LIBFUSE("libfuse.so.2", "Install the package libfuse2, or use --backend kernel"),
    /** macFUSE or FUSE-T, on macOS. */
    MACFUSE("macFUSE or FUSE-T", "Install one of them"),
    WINFSP("WinFsp", "Install it from winfsp.dev, or use pakfs under WSL 2");

    private static final String WINFSP_PROPERTY = "jnrfuse.winfsp.path";
    private static final int MACOS_ENOATTR = 93;

    private final String title;
    private final String remedy;

    FuseLibrary(String title, String remedy) {
        this.title = title;
        this.remedy = remedy;
    }

    /** Loads the library, and returns the name or path under which it was found. */
    public String locate() throws PakfsException {
        return locate(candidates());
    }

    String locate(List<String> candidates) throws PakfsException {
        UnsatisfiedLinkError failure = null;
        for (String name : candidates) {
            try {
                Libfuse.load(name);
                return name;
            } catch (UnsatisfiedLinkError e) {
                failure = e;
            }
        }
        throw PakfsException.output(
                        candidates.size() == 1 ? candidates.get(0) : title,
                        "the jnr back end needs this library, and it is missing",
                        remedy)
                .causedBy(failure);
    }

    private List<String> candidates() {
        return switch (this) {
            case LIBFUSE -> List.of(title);
            case MACFUSE ->
                List.of("fuse", "fuse-t", "/usr/local/lib/libfuse.2.dylib", "/usr/local/lib/libfuse-t.dylib");
            case WINFSP -> {
                try {
                    String chosen = System.getProperty(WINFSP_PROPERTY);
                    yield List.of(
                            chosen != null
                                    ? chosen
                                    : winFspFor(WinPathUtils.getWinFspPath(), System.getProperty("os.arch")));
                } catch (FuseException e) {
                    yield List.of();
                }
            }
        };
    }

    /** jnr-fuse finds WinFsp in the registry, but always names the DLL for x64. */
    static String winFspFor(String x64Path, String processor) {
        return processor.equals("aarch64") ? x64Path.replace("winfsp-x64.dll", "winfsp-a64.dll") : x64Path;
    }

    /** The mount options that only this library takes. */
    String options() {
        return switch (this) {
            case LIBFUSE -> ",subtype=" + Backend.SUBTYPE + ",max_background=64,big_writes";
            case MACFUSE -> "";
            // WinFsp turns modes into access lists. The umask makes every node 0700: programs run, and for the owner
            // only.
            // Windows caches a file's data only under the endless timeout.
            case WINFSP -> ",uid=-1,gid=-1,umask=077,FileInfoTimeout=-1,KeepFileCache=1";
        };
    }

    /** The number that this system's programs understand. */
    int numberOf(Errno errno) {
        if (this == MACFUSE && errno == Errno.ENODATA) {
            // With any other number for a missing xattr, Finder shows folders without their files.
            return MACOS_ENOATTR;
        }
        // WinFsp turns numbers that it does not know into "access denied".
        Errno known = this == WINFSP && errno == Errno.EDQUOT ? Errno.ENOSPC : errno;
        return jnr.constants.platform.Errno.valueOf(known.name()).intValue();
    }
}
