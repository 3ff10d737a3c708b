package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No setting is silently dropped, and a bad one in a file is refused with its line. */
class SettingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run r1 --topology ring:8 --set lower=6 --set Lower=7|--set: 'Lower' is given twice",
                "run r1 --topology ring:8 --set lower=6 --set lower=7|--set: 'lower' is given twice",
                "run r1 --topology ring:8 --set lower|--set takes KEY=VALUE",
                "run r1 --topology ring:8 --fault 'cut = 1-2, cut = 3-4'|--fault: 'cut' is given twice",
                "sweep r2 --sizes 8,9,10 --set lower=6 --set LOWER=7|--set: 'LOWER' is given twice",
                "sweep r2 --sizes 8,9,10 --vary lower=1,2 --vary lower=3|--vary: 'lower' is given twice",
                "sweep r2 --sizes 8,9,10 --set lower=6 --vary Lower=1,2|is in both --set and --vary"
            })
    void aKeyThatIsGivenTwiceIsRefused(String line, String cause) {
        Invocation.of(line).assertRefused(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "r1|upper = 9|lower = abc|lower must be a whole number",
                "r1|lower = 6|upper = 0|upper must be at least 1",
                "r1|lower = 6|upper = null|a plain value is needed",
                "consensus|rounds = 3|mutation = rnig|unknown mutation",
                "total-order|messages = 3|tick = 5|'5' is not a time",
                "renaming|t = 1|replicas = many|replicas must be a whole number"
            })
    void aBadSettingInAFileIsRefusedWithItsLine(String algorithm, String good, String bad, String cause)
            throws IOException {
        String topology = algorithm.equals("r1") ? "ring:8" : "complete:4";
        Path file =
                scenario("algorithm = " + algorithm, "topology = " + topology, "dead = 0-1", "set {", good, bad, "}");

        Invocation.of("run", file).assertRefused(file + ":6: " + cause);
    }

    @Test
    void anOptionReplacesAFilesBadSettingInAnySpelling() throws IOException {
        Path file = scenario("algorithm = r1", "topology = ring:8", "set.lower = abc");

        assertThat(Invocation.of("run --engine sim --set Lower=6", file).out()).contains("{lower=6}", "completed");
    }

    @ParameterizedTest
    @CsvSource({"run, --trace", "run, --history", "fuzz, --trace", "check, --trace"})
    void anOutputNeverReplacesTheScenario(String command, String option) throws IOException {
        Path file = scenario("algorithm = views-strong", "topology = complete:2", "engine = sim");

        Invocation.of(command, file, option, file).assertRefused("already uses this file; give " + option);
        assertThat(file).content().startsWith("algorithm");
    }

    private Path scenario(String... lines) throws IOException {
        return Files.write(folder.resolve("plan.conf"), List.of(lines));
    }
}
