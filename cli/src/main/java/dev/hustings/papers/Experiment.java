package dev.hustings.papers;

import dev.hustings.input.Names;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import java.util.function.Function;

/** One of the papers' results. Run its sweep, and hand it the report. */
public enum Experiment {
    RINGS(AverageCase::sweep, AverageCase::findings),
    R1(FaultyRings::r1Sweep, FaultyRings::r1Findings),
    R2(FaultyRings::r2Sweep, FaultyRings::r2Findings),
    M1(FaultyMeshes::m1Sweep, FaultyMeshes::m1Findings),
    M2(FaultyMeshes::m2Sweep, FaultyMeshes::m2Findings),
    CHORDAL(ChordalBound::sweep, ChordalBound::findings),
    CONSENSUS(MutationCosts::sweep, MutationCosts::findings),
    OPTIMISTIC(HitRates::sweep, HitRates::findings);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Effort, Sweep> sweep;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<SweepReport, Findings> findings;

    Experiment(Function<Effort, Sweep> sweep, Function<SweepReport, Findings> findings) {
        this.sweep = sweep;
        this.findings = findings;
    }

    public Sweep sweep(Effort effort) {
        return sweep.apply(effort);
    }

    /** Throws {@link IllegalArgumentException} unless every run of the sweep completed. */
    public Findings findings(SweepReport report) {
        if (report.wasStopped() || report.failure().isPresent()) {
            throw new IllegalArgumentException(this + " needs a completed sweep, and this one is " + report.status());
        }
        return findings.apply(report);
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
