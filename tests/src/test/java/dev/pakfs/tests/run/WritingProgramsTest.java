package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.StagedBuildTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs in the writable layer. Each checks its work again in a second run, where no cache can answer. */
class WritingProgramsTest extends StagedBuildTestBase {
    @BeforeEach
    void shipAContainer() {
        sample("a.pak").file("G/Config/Game.ini", "shipped").write();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void fioVerifiesWhatItWrote(String backend) throws IOException {
        Needs.program("fio");
        this.backend = backend;
        Files.write(staged.resolve("G/shipped.bin"), Sample.noise(2 << 20, 1));
        Files.writeString(staged.resolve("jobs.fio"), """
                [global]
                verify=crc32c
                verify_fatal=1
                verify_state_save=0
                size=2m
                rw=randwrite
                directory=G/Saved
                [unaligned]
                bsrange=512-40k
                bs_unaligned=1
                fsync=64
                [in-sequence]
                rw=write
                bs=256k
                [mapped]
                ioengine=mmap
                bs=4k
                [direct]
                direct=1
                bs=16k
                [side-by-side]
                filename=shared
                numjobs=4
                offset_increment=2m
                bs=8k
                [over-a-shipped-file]
                directory=G
                filename=shipped.bin
                bs=4k
                """);

        assertThat(shell("mkdir G/Saved; fio jobs.fio")).contains("WRITE:", "READ:", "err= 0");
        assertThat(shell("fio --verify_only jobs.fio")).contains("READ:", "err= 0");

        // The check can fail.
        assertThat(
                        shell(
                                "printf damage | dd of=G/shipped.bin bs=1 seek=5000 conv=notrunc; ! fio --verify_only jobs.fio 2>&1"))
                .contains("verify failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void gitCommitsMergesPacksAndClones(String backend) throws IOException {
        Needs.program("git");
        this.backend = backend;
        Files.writeString(Files.createDirectories(staged.resolve("G/Config")).resolve("Shipped.ini"), "one\n");
        Files.writeString(staged.resolve("G/Config/Doomed.ini"), "doomed\n");
        String git = """
                export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
                export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
                cd G
                """;

        shell(git + """
                git init -q -b main
                git add Config Content
                git commit -qm shipped
                git checkout -qb side
                echo two >>Config/Shipped.ini
                git rm -q Config/Doomed.ini
                git mv Config Settings
                mkdir -p Many/Deep
                for i in {1..60}; do seq "$i" 999 >"Many/Deep/$i"; done
                chmod +x Many/Deep/1
                ln -s Deep/2 Many/link
                git add -A
                git commit -qm changed
                git checkout -q main
                test -f Config/Doomed.ini -a ! -e Many
                echo note >Note
                git add Note
                git commit -qm note
                git merge -q --no-edit side
                git gc -q --prune=now
                git clone -q . ../Clone
                """);

        assertThat(shell(git + """
                git fsck --strict --no-progress
                git status --porcelain
                git -C ../Clone status --porcelain
                git rev-list --count HEAD
                cat Settings/Shipped.ini
                head -n 1 ../Clone/Many/link
                test -x Many/Deep/1 -a ! -e Config
                """)).isEqualTo("4\none\ntwo\n2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void sqliteKeepsTheRowsOfWritersThatCompete(String backend) throws IOException {
        Needs.program("sqlite3");
        this.backend = backend;
        Run.program("sqlite3", staged.resolve("G/delete.db"), "create table t (n integer, pad blob)")
                .quietly();

        // One database is shipped, so its first write copies it while others hold locks. The other maps its index.
        shell("""
                sqlite3 G/wal.db 'pragma journal_mode = wal' 'create table t (n integer, pad blob)' | grep -x wal
                for db in G/delete.db G/wal.db; do
                  writers=()
                  for writer in 1 2 3; do
                    for n in {1..20}; do
                      echo 'begin immediate; insert into t select count(*) + 1, randomblob(3000) from t; commit;'
                    done | sqlite3 -bail -cmd '.timeout 100000' $db &
                    writers+=($!)
                  done
                  for writer in "${writers[@]}"; do wait "$writer"; done
                  sqlite3 $db 'begin; delete from t; rollback; delete from t where n > 50; vacuum'
                done
                """);

        assertThat(
                        shell(
                                "for db in G/*.db; do sqlite3 $db 'pragma integrity_check' 'select count(*), sum(n) from t'; done"))
                .isEqualTo("ok\n50|1275\n".repeat(2));
    }

    private String shell(String script) throws IOException {
        return run(List.of("--writes", temp.resolve("writes")), "bash", "-ec", script)
                .succeeded()
                .out();
    }
}
