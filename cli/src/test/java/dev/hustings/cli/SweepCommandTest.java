package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.Registry;
import dev.hustings.election.Election;
import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepCommandTest {
    /** Its last size would take hours. */
    private static final String ENDLESS = "sweep lelann --sizes 5,6,7,200000 --samples 4 --json";

    /** A user's algorithm, which elects whoever has an odd id. */
    public static final class Own implements AlgorithmProvider, Protocol<String, String, Leader> {
        @Override
        public List<Algorithm<?>> algorithms() {
            return List.of(Algorithm.named("odd", Election.ONE_LEADER).build(this));
        }

        @Override
        public String start(Self self, Effects<String, Leader> effects) {
            effects.output(new Leader(self.id() % 2 == 1 ? self.id() : 1));
            return "done";
        }

        @Override
        public String receive(String state, Port from, String message, Effects<String, Leader> effects) {
            return state;
        }
    }

    @Test
    void jsonHasAFitForEachAlgorithmOfMessagesWithoutDeclarations() {
        JsonNode json = Invocation.of("sweep chang-roberts dgs --sizes 50,100,200 --samples 5 --ids ascending --json")
                .json();

        JsonNode fit = json.at("/fits/chang-roberts");
        assertThat(fit.get("nLogN").asDouble()).isCloseTo(0, within(1e-9));
        assertThat(fit.get("n").asDouble()).isCloseTo(2, within(1e-8));
        assertThat(fit.get("constant").asDouble()).isCloseTo(-1, within(1e-6));
        assertThat(json.at("/fits/dgs").has("nLogN")).isTrue();
        assertThat(json.get("outcome").asText()).isEqualTo("completed");
    }

    @Test
    void everyShippedAlgorithmCanBeSweptWithNothingButSizes() {
        for (Algorithm<?> algorithm : Registry.installed().all()) {
            Invocation sweep = Invocation.of("sweep --sizes 4,7,13 --samples 1 --seed 1 --json", algorithm.name());

            assertThat(sweep.status()).as("%s: %s", algorithm, sweep).isZero();
            assertThat(sweep.json().get("fits").has(algorithm.name())).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dgs --sizes 10..30:10|topology|ring:10 ring:20 ring:30",
                "dgs --sizes 4..20:x2,5,4|processors|4 5 8 16",
                "dgs --sizes 2..1024|processors|2 4 8 16 32 64 128 256 512 1024",
                "m2 --sizes 8,9,15,26|topology|mesh:3 mesh:4 mesh:5",
                "ghs --topology chordal:N:3 --sizes 8..10|topology|chordal:8:3 chordal:9:3 chordal:10:3",
                "m1 --sizes 9,25 --dead 0..1,side-1 --no-fit|deadLinks|0 0 1 1 2 4",
                "r1 --sizes 4,5,6 --dead random:1|series|r1 r1 r1",
                "dgs r2 --sizes 8 --vary lower=n,n/2+1 --no-fit|series|dgs r2 lower=n r2 lower=n/2+1"
            })
    void optionsChooseTheRows(String options, String key, String expected) {
        JsonNode rows =
                Invocation.of("sweep --samples 1 --json " + options).json().get("rows");

        assertThat(String.join(" ", rows.findValuesAsText(key))).isEqualTo(expected);
    }

    @Test
    void formulasFollowTheSize() {
        String sweep = "sweep r2 --sizes 12 --no-fit --seed 3 --json ";

        assertThat(Invocation.of(sweep + "--set lower=3n/4-2 --samples 2n").out())
                .isEqualTo(Invocation.of(sweep + "--set lower=7 --samples 24").out())
                .isNotEqualTo(Invocation.of(sweep + "--samples 24").out());
    }

    @Test
    void aUsersAlgorithmIsSweptAndItsFailureCanBeRepeated(@TempDir Path classes) throws IOException {
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(AlgorithmProvider.class.getName()), Own.class.getName());

        Invocation sweep = Invocation.of("sweep odd --sizes 2,3,4 --samples 5 --json --jar", classes);

        assertThat(sweep.status()).isEqualTo(1);
        assertThat(sweep.json().get("rows").findValuesAsText("failed")).containsExactly("0", "5", "5");
        Invocation again = Invocation.of(sweep.json().get("reproduce").asText().replaceFirst("\\S+", "") + " --json");
        assertThat(again.json()).isEqualTo(sweep.json().get("failure"));
    }

    @Test
    void outWritesWhatWasPrintedWithCsvAndPlots(@TempDir Path parent) throws IOException {
        Path folder = parent.resolve("new/results");

        Invocation sweep = Invocation.of(
                "sweep dgs dg --sizes 8,16,32 --samples 20 --out", folder, "--csv", folder.resolve("own.csv"));

        assertThat(folder.resolve("sweep.txt")).hasContent(sweep.out());
        assertThat(Files.readAllLines(folder.resolve("sweep.csv"))).hasSize(7);
        assertThat(folder.resolve("own.csv")).hasSameTextualContentAs(folder.resolve("sweep.csv"));
        assertThat(folder.resolve("sweep.json")).content().contains("\"nLogN\"");
        for (String plot : List.of("means.png", "deviations.png")) {
            assertThat(ImageIO.read(folder.resolve(plot).toFile()).getWidth()).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sweep dgs --sizes 50,100,50|at least 3 different sizes",
                "sweep m2 --sizes 15,16,17|m2 has only 16",
                "sweep dgs --sizes 400..50|is empty",
                "sweep dgs --sizes ,|--sizes is empty",
                "sweep dgs --sizes 0,1,2|at least 1",
                "sweep dgs --sizes 0..9|at least 1",
                "sweep dgs --sizes 1..9:0|the step",
                "sweep dgs --sizes 1..9:x1|at least 2",
                "sweep dgs --sizes 1..2000000000:1|more than 10,000",
                "sweep dgs --sizes 4,5,many|'many'",
                "sweep dgs --sizes 4,5,2000000000|at most",
                "sweep dgs|--sizes",
                "sweep dgz --sizes 4,5,6|did you mean",
                "sweep dgs dgs --sizes 4,5,6|named twice",
                "sweep dgs --sizes 4,5,6 --samples 0|at least 1",
                "sweep dgs --sizes 4,5,6 --samples n-4|at least 1",
                "sweep dgs --sizes 4,5,6 --samples lots|a formula",
                "sweep dgs --sizes 4,5,6 --threads 0|at least 1",
                "sweep dgs --sizes 4,5,6 --topology mesh|runs on a unidirectional ring",
                "sweep dgs --sizes 4,5,6 --topology ring:8|sets the size itself",
                "sweep dgs --sizes 4,5,6 --set lower=3|take no settings",
                "sweep r1 --sizes 4,5,6 --vary lowr=3,4|did you mean",
                "sweep r1 --sizes 4,5,6 --dead 3..1|is empty",
                "sweep r1 --sizes 4,5,6 --dead 1-2|counts",
                "sweep m1 --sizes 9,16,25 --dead 1,3|m1 dead=3 at size 9",
                ENDLESS + " --csv missing/rows.csv|does not exist",
                ENDLESS + " --plot missing/plot.png|does not exist",
                ENDLESS + " --plot plot.gif|.png",
                "reproduce ringz|did you mean",
                "reproduce --quick --thesis-samples|leave one out"
            })
    void badInputIsRefusedBeforeTheWork(String line, String cause) {
        Invocation.of(line).assertRefused(cause);
    }

    @Test
    void aRefusalLeavesEarlierResultsAlone(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), "earlier");

        Invocation.of("sweep dgs --sizes 4,5 --csv", file).assertRefused("at least 3");
        Invocation.of(ENDLESS + " --out", file).assertRefused("name a folder");
        Invocation.of("reproduce --out", file.resolve("below")).assertRefused("cannot be created");

        assertThat(file).hasContent("earlier");
    }

    @Test
    void rowsThatALimitCutShortAreLeftOutOfTheFit() {
        String sweep = "sweep chang-roberts --samples 50 --max-messages 430 --seed 1 --sizes 10,20,40";

        JsonNode fit = Invocation.of(sweep + ",80 --json").json().at("/fits/chang-roberts");

        assertThat(fit).isEqualTo(Invocation.of(sweep + " --json").json().at("/fits/chang-roberts"));
        assertThat(fit.get("sizes")).hasToString("[10,20,40]");
        assertThat(fit.get("adequate").isNull()).isTrue();
        assertThat(Invocation.of(sweep + ",80").out()).contains("left out of the fit: chang-roberts at 80.");
    }

    @Test
    void noOutputTakesThePlaceOfAnotherAndARefusalLeavesNoFolder(@TempDir Path parent) throws IOException {
        Path kept = Files.createDirectory(parent.resolve("kept"));
        Path out = kept.resolve("new/results");
        String sweep = "sweep dgs --sizes 4,5,6 --samples 1";

        Invocation.of(sweep, "--out", out, "--csv", out.resolve("sweep.json")).assertRefused("give --csv another");
        Invocation.of(sweep, "--out", out, "--plot", out.resolve("deviations.png"))
                .assertRefused("already writes");
        Invocation.of(sweep, "--csv", kept.resolve("x.png"), "--plot", kept.resolve("../kept/x.png"))
                .assertRefused("give --plot another");
        Invocation.of(sweep, "--out", out, "--plot", out.resolve("x.gif")).assertRefused(".png");
        Invocation.of(sweep, "--out", out.resolve("x".repeat(300))).assertRefused("cannot be created");
        Invocation.of("sweep dgs --sizes 4,5 --out", out).assertRefused("at least 3");
        Invocation.of("sweep dgs --sizes 4,5 --out", kept).assertRefused("at least 3");

        assertThat(kept).isEmptyDirectory();
    }

    @Test
    void reproduceJudgesItsClaimsAndWritesItsFiles(@TempDir Path folder) {
        Invocation run = Invocation.of("reproduce chordal --quick --json --out", folder);

        assertThat(run.status()).isZero();
        assertThat(run.json().at("/experiments/chordal/claims/0/measured").asText())
                .isEqualTo("70 against 60");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("chordal.csv", "chordal.png", "papers.txt", "papers.json");
    }

    @Test
    void aSignalEndsASweepWithTheRowsThatItFinished(@TempDir Path folder) throws IOException, InterruptedException {
        Path printed = folder.resolve("printed");
        Path csv = folder.resolve("sweep.csv");
        try (WatchService changes = folder.getFileSystem().newWatchService()) {
            folder.register(changes, StandardWatchEventKinds.ENTRY_MODIFY);
            Process sweep = start(printed, "-Xmx512m", ENDLESS, "--out", folder.toString());
            try {
                while (sweep.isAlive()
                        && !(Files.exists(csv) && Files.readString(csv).contains("ring:7"))) {
                    Optional.ofNullable(changes.poll(1, TimeUnit.SECONDS)).ifPresent(key -> {
                        key.pollEvents();
                        key.reset();
                    });
                }
                sweep.destroy();
                assertThat(sweep.waitFor()).isEqualTo(128 + 15);
            } finally {
                sweep.destroyForcibly();
            }
        }

        JsonNode json = new Invocation(0, Files.readString(printed), "").json();
        assertThat(json.get("outcome").asText()).isEqualTo("incomplete");
        assertThat(json.get("rows").findValuesAsText("processors")).containsExactly("5", "6", "7");
        assertThat(json.get("fits").has("lelann")).isTrue();
        assertThat(Files.readAllLines(csv)).hasSize(4);
        assertThat(folder.resolve("sweep.txt")).content().contains("interrupted after 3 of 4 rows");
        assertThat(folder.resolve("deviations.png")).isNotEmptyFile();
    }

    @Test
    void onlyASweepLoadsTheStatisticsAndOnlyAPlotTheCharts(@TempDir Path folder)
            throws IOException, InterruptedException {
        Path loaded = folder.resolve("loaded");

        assertThat(start(loaded, "-verbose:class", "run dgs --topology ring:4 --engine sim")
                        .waitFor())
                .isZero();
        assertThat(loaded)
                .content()
                .contains("dev.hustings.ring.Dgs ")
                .doesNotContain("org.hipparchus.", "org.knowm.", "org.apache.commons.csv.");
        assertThat(start(loaded, "-verbose:class", "sweep dgs --sizes 4,5,6").waitFor())
                .isZero();
        assertThat(loaded).content().contains("org.hipparchus.").doesNotContain("org.knowm.", "java.awt.");
    }

    private static Process start(Path output, String jvmOption, String line, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                jvmOption,
                "-cp",
                System.getProperty("java.class.path"),
                Hustings.class.getName()));
        command.addAll(List.of(line.split(" ", -1)));
        command.addAll(List.of(more));
        return new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
