package dev.hustings;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A protocol can run on every engine only if it has no clock, thread, I/O or luck of its own. */
class ArchitectureTest {
    private static final Set<String> MODEL_PACKAGES =
            Set.of("protocol", "topology", "problem", "election", "algorithm", "random", "trace", "input");

    private static final Pattern IMPURE_TYPE = Pattern.compile(String.join(
            "|",
            "org\\.apache\\.pekko\\..*",
            "org\\.slf4j\\..*",
            "java\\.(net|nio\\.(file|channels))\\..*",
            "java\\.io\\.(?!Serializable).*",
            "java\\.util\\.concurrent\\..*",
            "java\\.lang\\.(Thread.*|Runtime|Process.*)",
            "java\\.time\\.(?!Duration).*",
            "java\\.util\\.(Date|Timer|UUID|.*Random.*)",
            "java\\.security\\..*"));

    private static final Pattern IMPURE_CALL = Pattern.compile(
            "java\\.lang\\.(System\\.(?!arraycopy).*|(Strict)?Math\\.random.*)|.*\\.parallel(Stream)?\\(\\)|java\\.util\\.Collections\\.shuffle.*");

    private static final ArchRule PURE = noClasses()
            .should()
            .dependOnClassesThat(DescribedPredicate.describe(
                    "are impure",
                    (JavaClass type) -> IMPURE_TYPE.matcher(type.getName()).matches()))
            .orShould()
            .callMethodWhere(DescribedPredicate.describe(
                    "it is impure",
                    (JavaMethodCall call) ->
                            IMPURE_CALL.matcher(call.getTarget().getFullName()).matches()));

    private static final JavaClasses ALL = new ClassFileImporter().importPackages("dev.hustings");

    @Test
    void algorithmsHaveNoClockThreadIoOrUnseededLuck() {
        PURE.check(algorithms());
    }

    @Test
    void norDoesTheModel() {
        PURE.check(ALL.that(DescribedPredicate.describe(
                "are of the model",
                type -> MODEL_PACKAGES.contains(type.getPackageName().replace("dev.hustings.", "")))));
    }

    @Test
    void algorithmsKnowNothingOfEnginesOrFaults() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        Stream.of("engine", "actors", "faults", "injection", "simulator", "checker", "supervisor")
                                .map(name -> "dev.hustings." + name + "..")
                                .toArray(String[]::new))
                .check(algorithms());
    }

    @ParameterizedTest
    @ValueSource(classes = {ReadsTheClock.class, AsksTheTime.class, RollsItsOwnDice.class})
    void theRuleCatchesAnImpureClass(Class<?> impure) {
        assertThat(PURE.evaluate(new ClassFileImporter().importClasses(impure)).hasViolation())
                .isTrue();
    }

    /** The classes whose source is in this module. */
    private static JavaClasses algorithms() {
        return ALL.that(DescribedPredicate.describe(
                "are algorithms",
                type -> Files.exists(Path.of(
                        "src/main/java",
                        type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java"))));
    }

    static final class ReadsTheClock {
        long now() {
            return System.nanoTime();
        }
    }

    static final class AsksTheTime {
        Instant now() {
            return Instant.now();
        }
    }

    static final class RollsItsOwnDice {
        int roll() {
            return new Random().nextInt();
        }
    }
}
