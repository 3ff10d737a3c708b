package dev.hustings.graph;

import static java.util.Objects.requireNonNull;

import dev.hustings.election.Leader;
import dev.hustings.graph.Deferred.Asked;
import dev.hustings.graph.Edges.Edge;
import dev.hustings.graph.Ghs.Member;
import dev.hustings.graph.Message.Accept;
import dev.hustings.graph.Message.ChangeRoot;
import dev.hustings.graph.Message.Connect;
import dev.hustings.graph.Message.Initiate;
import dev.hustings.graph.Message.Reject;
import dev.hustings.graph.Message.Report;
import dev.hustings.graph.Message.Test;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;

/** The responses and procedures of {@link Ghs}. An instance is a scratch copy of one member's variables for one step. */
final class Procedures {
    private final Effects<Message, Leader> effects;
    private int level;
    private Weight fragment;
    private boolean finding;
    private @Nullable Port inBranch;
    private @Nullable Edge testEdge;
    private @Nullable Edge best;
    private int findCount;
    private Edges edges;
    private Deferred deferred;

    Procedures(Member me, Effects<Message, Leader> effects) {
        this.effects = effects;
        level = me.level();
        fragment = me.fragment();
        finding = me.finding();
        inBranch = me.inBranch();
        testEdge = me.testEdge();
        best = me.best();
        findCount = me.findCount();
        edges = me.edges();
        deferred = me.deferred();
    }

    Member wakeUp() {
        if (best == null) {
            effects.output(new Leader(effects.self().id()));
        } else {
            changeRoot();
        }
        return member();
    }

    Member respond(Port from, Message message) {
        if (message instanceof Connect connect) {
            onConnect(from, connect.level());
        } else if (message instanceof Initiate initiate) {
            onInitiate(from, initiate);
        } else if (message instanceof Test test) {
            onTest(from, test);
        } else if (message instanceof Accept) {
            keepIfBest(requireNonNull(testEdge));
            testEdge = null;
            report();
        } else if (message instanceof Reject) {
            edges = edges.withRejected(from);
            test();
        } else if (message instanceof Report report) {
            onReport(from, report.best());
        } else {
            changeRoot();
        }
        return member();
    }

    private void onConnect(Port from, int theirLevel) {
        if (theirLevel < level) {
            absorb(from);
        } else if (edges.isBranch(from)) {
            merge(from);
        } else {
            deferred = deferred.plusConnect(from);
        }
    }

    private void absorb(Port from) {
        edges = edges.withBranch(from);
        effects.send(from, new Initiate(level, fragment, finding));
        findCount += finding ? 1 : 0;
    }

    /** Both fragments chose this link, so its weight is the best one, and it becomes the core. */
    private void merge(Port core) {
        effects.send(core, new Initiate(level + 1, bestWeight(), true));
    }

    private void onInitiate(Port from, Initiate initiate) {
        level = initiate.level();
        fragment = initiate.fragment();
        finding = initiate.finding();
        inBranch = from;
        best = null;
        for (Port branch : edges.branches()) {
            if (!branch.equals(from)) {
                effects.send(branch, initiate);
                findCount += finding ? 1 : 0;
            }
        }
        answerThoseWaitingForThisLevel();
        if (finding) {
            test();
        }
    }

    private void answerThoseWaitingForThisLevel() {
        if (!deferred.connects().isEmpty()) {
            deferred.connects().forEach(this::absorb);
            deferred = deferred.withConnects(Ports.NONE);
        }
        while (!deferred.tests().isEmpty()) {
            Asked asked = deferred.tests().first();
            if (asked.test().level() > level) {
                return;
            }
            deferred = deferred.minusTest(asked);
            onTest(asked.from(), asked.test());
        }
    }

    private void test() {
        testEdge = edges.lightestBasic();
        if (testEdge != null) {
            effects.send(testEdge.port(), new Test(level, fragment));
        } else {
            report();
        }
    }

    private void onTest(Port from, Test test) {
        if (test.level() > level) {
            deferred = deferred.plusTest(from, test);
        } else if (!test.fragment().equals(fragment)) {
            effects.send(from, new Accept());
        } else {
            edges = edges.withRejected(from);
            if (testEdge != null && testEdge.port().equals(from)) {
                // The two tests have crossed, and each serves as the other's rejection.
                test();
            } else {
                effects.send(from, new Reject());
            }
        }
    }

    private void report() {
        if (findCount == 0 && testEdge == null) {
            finding = false;
            Port towardsCore = requireNonNull(inBranch);
            effects.send(towardsCore, new Report(bestWeight()));
            Weight acrossCore = deferred.report();
            if (acrossCore != null) {
                deferred = deferred.withReport(null);
                onReport(towardsCore, acrossCore);
            }
        }
    }

    private void onReport(Port from, Weight weight) {
        if (!from.equals(inBranch)) {
            findCount--;
            keepIfBest(new Edge(from, weight));
            report();
        } else if (finding) {
            deferred = deferred.withReport(weight);
        } else if (bestWeight().isBelow(weight)) {
            changeRoot();
        } else if (weight.equals(Weight.INFINITE)
                && fragment.high() == effects.self().id()) {
            // The paper halts here at both ends of the core.
            effects.output(new Leader(fragment.high()));
        }
    }

    private void changeRoot() {
        Port port = requireNonNull(best).port();
        if (edges.isBranch(port)) {
            effects.send(port, new ChangeRoot());
            return;
        }
        effects.send(port, new Connect(level));
        edges = edges.withBranch(port);
        if (deferred.connects().contains(port)) {
            deferred = deferred.withConnects(deferred.connects().minus(port));
            merge(port);
        }
    }

    private void keepIfBest(Edge edge) {
        if (edge.weight().isBelow(bestWeight())) {
            best = edge;
        }
    }

    private Weight bestWeight() {
        return best == null ? Weight.INFINITE : best.weight();
    }

    private Member member() {
        return new Member(level, fragment, finding, inBranch, testEdge, best, findCount, edges, deferred);
    }
}
