package dev.pakfs.mount.jnr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.mount.files.Errno;
import java.util.List;
import jnr.ffi.Memory;
import jnr.ffi.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to macOS and Windows, as far as it runs anywhere. */
class FuseLibraryTest {
    private static final int CASE_INSENSITIVE = 1 << 29;

    @Test
    void aMissingLibfuseSaysWhatToInstall() {
        assertThatThrownBy(() -> FuseLibrary.LIBFUSE.locate(List.of("libfuse.so.0")))
                .hasMessageContainingAll("libfuse2", "--backend kernel");
    }

    @Test
    void eachSystemGetsTheErrorNumbersThatItsProgramsKnow() {
        assertThat(FuseLibrary.MACFUSE.numberOf(Errno.ENODATA)).isEqualTo(93);
        assertThat(FuseLibrary.WINFSP.numberOf(Errno.EDQUOT)).isEqualTo(28);
    }

    @ParameterizedTest
    @EnumSource
    void linuxGetsTheSameNumberFromBothBackEnds(Errno errno) {
        assertThat(FuseLibrary.LIBFUSE.numberOf(errno)).isEqualTo(errno.onLinux());
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 24})
    void macFuseIsToldThatCaseIsIgnoredWhereverItOffersThat(int offeredAt) {
        Pointer connection = Memory.allocate(jnr.ffi.Runtime.getSystemRuntime(), 64);
        connection.putInt(offeredAt, -1);

        JnrSession.askForCapabilities(connection, FuseLibrary.MACFUSE, true);

        assertThat(connection.getInt(offeredAt + 4)).isEqualTo(CASE_INSENSITIVE);
    }

    @Test
    void anArmJvmGetsTheArmDll() {
        assertThat(FuseLibrary.winFspFor("C:\\WinFsp\\bin\\winfsp-x64.dll", "aarch64"))
                .isEqualTo("C:\\WinFsp\\bin\\winfsp-a64.dll");
    }
}
