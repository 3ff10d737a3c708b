package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.consensus.Ballot;
import dev.hustings.consensus.Instance;
import dev.hustings.consensus.Mutation;
import dev.hustings.layers.IntSet;
import dev.hustings.views.StrongMessage.Gather;
import dev.hustings.views.StrongMessage.Plan;
import dev.hustings.views.StrongMessage.Poll;
import dev.hustings.views.StrongMessage.Prepare;
import dev.hustings.views.StrongMessage.Question;
import dev.hustings.views.StrongMessage.Ready;
import dev.hustings.views.StrongMessage.Resolution;
import dev.hustings.views.StrongMessage.Topic;
import dev.hustings.views.StrongMessage.Yes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * A member's part in one attempt to change views, during one step. It is an atomic commitment: the leader collects a
 * vote from every member, sees that all hold the messages that the votes oblige them to deliver, and proposes the plan
 * to a consensus among the members. Only the leader can make a plan, so until it proposes one it may abort alone.
 */
class Attempt {
    /** Up to this size a consensus saves a message delay by having all tell all; past it that costs too much. */
    private static final int MOST_WHO_ALL_TELL_ALL = 8;

    /** The attempt that a member is locked on, its vote, and how far it has come. */
    record Lock(View view, Yes vote, Stage stage) {}

    sealed interface Stage {}

    /** The leader waits for votes. */
    record Collecting(PMap<Integer, Yes> votes) implements Stage {}

    /** The leader waits for these members to hold the plan's messages. */
    record Gathering(Plan plan, IntSet lacking) implements Stage {}

    /** A member waits for the leader. */
    record Voted() implements Stage {}

    /** A member fetches what it lacks of this cut. */
    record Fetching(Cut cut) implements Stage {}

    record Agreeing(Instance<Optional<Plan>> consensus) implements Stage {}

    record Resolved(Optional<Plan> plan) implements Stage {}

    private final StrongStep member;
    private final View view;
    private final Yes vote;
    private final int me;
    private final int leader;
    protected Stage stage;

    Attempt(StrongStep member, Lock lock) {
        this.member = member;
        this.view = lock.view;
        this.vote = lock.vote;
        this.stage = lock.stage;
        this.me = member.me.position();
        this.leader = view.id().author().position();
    }

    static Lock lock(View view, Member me, ViewLog log, long height) {
        Member leader = view.id().author();
        var topic = new Topic(view.id(), leader.restarts());
        var vote = new Yes(topic, log.view().id(), log.view().size(), height, log.delivered(me.position()));
        return new Lock(
                view,
                vote,
                me.equals(leader) ? new Collecting(HashTreePMap.singleton(me.position(), vote)) : new Voted());
    }

    Lock lock() {
        return new Lock(view, vote, stage);
    }

    /** Sends whatever has not been answered, for the first time or again. */
    void tick() {
        if (stage instanceof Agreeing agreeing) {
            agree(agreeing.consensus.tick(new Host()));
        } else if (me == leader && !member.circle().containsAll(view.positions())) {
            // A member that can be heard but cannot hear would otherwise keep everyone frozen.
            callOff();
        } else if (stage instanceof Collecting collecting) {
            others().filter(peer -> !collecting.votes.containsKey(peer))
                    .forEach(peer -> member.send(peer, new Prepare(topicFor(peer), view)));
            collect(collecting.votes);
        } else if (stage instanceof Gathering gathering) {
            gather(gathering);
        } else {
            member.send(leader, vote);
        }
    }

    void receive(int from, Question question) {
        if (question instanceof Poll poll) {
            if (stage instanceof Agreeing || me != leader) {
                agree(consensus().receive(view.rankOf(from), poll.ballot(), new Host()));
            } else {
                callOff();
            }
        } else if (question instanceof Yes yes && stage instanceof Collecting collecting) {
            collect(collecting.votes.plus(from, yes));
        } else if (question instanceof Ready && stage instanceof Gathering gathering) {
            await(gathering.plan, gathering.lacking.without(from));
        } else if (question instanceof Prepare) {
            member.send(leader, vote);
        } else if (question instanceof Gather gather && !(stage instanceof Agreeing)) {
            stage = new Fetching(gather.cut());
            member.traffic.fetch(gather.cut());
            checkHoldings();
        }
    }

    void resolve(Optional<Plan> plan) {
        if (stage instanceof Collecting || stage instanceof Gathering) {
            callOff();
        } else {
            stage = new Resolved(plan);
        }
    }

    /** Acts on who is now lost. */
    void reconsider() {
        if (stage instanceof Agreeing agreeing) {
            agree(agreeing.consensus.reconsider(new Host()));
        } else if (stage instanceof Collecting || stage instanceof Gathering) {
            if (member.peers.lostOf(view) > 0) {
                callOff();
            }
        } else if (stage instanceof Fetching) {
            checkHoldings();
        } else if (stage instanceof Voted && suspects(leader)) {
            agree(consensus());
        }
    }

    void checkHoldings() {
        if (stage instanceof Gathering gathering
                && lacks(gathering.plan.partOf(me).cut()).isEmpty()) {
            await(gathering.plan, gathering.lacking.without(me));
        } else if (stage instanceof Fetching fetching) {
            List<Cut.Mark> lacking = lacks(fetching.cut);
            if (lacking.isEmpty()) {
                stage = new Voted();
                member.send(leader, new Ready(vote.topic()));
                reconsider();
            } else if (suspects(leader) || lacking.stream().anyMatch(mark -> suspects(mark.holder()))) {
                // I have never been ready, so the leader cannot have proposed.
                callOff();
            }
        }
    }

    protected boolean suspects(int peer) {
        return member.peers.isLost(view.at(peer));
    }

    private void collect(PMap<Integer, Yes> votes) {
        stage = new Collecting(votes);
        if (votes.size() == view.size()) {
            Plan plan = Plan.of(view, votes);
            IntSet lacking = IntSet.of(plan.parts().stream()
                    .flatMapToInt(part -> part.voters().stream()
                            .filter(voter -> !requireNonNull(votes.get(voter))
                                    .delivered()
                                    .covers(part.cut()))));
            await(plan, lacking);
            if (stage instanceof Gathering gathering) {
                gather(gathering);
            }
        }
    }

    private void gather(Gathering gathering) {
        gathering.lacking.without(me).stream()
                .forEach(peer -> member.send(
                        peer,
                        new Gather(topicFor(peer), gathering.plan.partOf(peer).cut())));
        member.traffic.fetch(gathering.plan.partOf(me).cut());
        checkHoldings();
    }

    private void await(Plan plan, IntSet lacking) {
        if (lacking.isEmpty()) {
            agree(propose(Optional.of(plan)));
        } else {
            stage = new Gathering(plan, lacking);
        }
    }

    /** The running consensus; a member that has to start it proposes to abort. */
    private Instance<Optional<Plan>> consensus() {
        return stage instanceof Agreeing agreeing ? agreeing.consensus : propose(Optional.empty());
    }

    /** The leader is the first member, and so coordinates the first round. */
    private Instance<Optional<Plan>> propose(Optional<Plan> plan) {
        Mutation mutation = view.size() <= MOST_WHO_ALL_TELL_ALL ? Mutation.early() : Mutation.centralized();
        return Instance.propose(
                member.settings.ranks().subList(0, view.size()), view.rankOf(me), plan, mutation, new Host());
    }

    private void agree(Instance<Optional<Plan>> consensus) {
        stage = consensus.decision().<Stage>map(Resolved::new).orElseGet(() -> new Agreeing(consensus));
    }

    private void callOff() {
        others().forEach(peer -> member.send(peer, new Resolution(view.id(), Optional.empty())));
        stage = new Resolved(Optional.empty());
    }

    private List<Cut.Mark> lacks(Cut cut) {
        return member.traffic.log().lacks(cut);
    }

    private Topic topicFor(int peer) {
        return new Topic(view.id(), view.at(peer).restarts());
    }

    private IntStream others() {
        return view.members().stream().mapToInt(Member::position).filter(peer -> peer != me);
    }

    /** In the consensus, members go by their rank in the view. */
    private final class Host implements Instance.Host<Optional<Plan>> {
        @Override
        public void send(int rank, Ballot<Optional<Plan>> ballot) {
            Member peer = view.members().get(rank);
            member.send(peer.position(), new Poll(new Topic(view.id(), peer.restarts()), ballot));
        }

        /** A member that restarts is another member, so there is nothing to save. */
        @Override
        public void save(Ballot<Optional<Plan>> ballot) {}

        @Override
        public boolean suspects(int rank) {
            return member.peers.isLost(view.members().get(rank));
        }

        @Override
        public int choose(int bound) {
            return member.effects.choose(bound);
        }
    }
}
