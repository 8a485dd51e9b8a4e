"""Which words go together. The lists hold lemmas, but adjectives stand as they are written."""

from redraft.explain.grammar import pairs
from redraft.explain.parsed import listed

# By preposition, the verbs that go with it.
VERBS = pairs("""
    about: argue ask care complain dream enjoy enquire forget hear inform inquire joke know learn like read
        say speak talk tell think wonder worry write;
    after: look;
    against: fight protest;
    as: describe know regard work;
    at: arrive laugh look point shout smile stare stay;
    for: apologise apologize apply ask blame book buy care change charge compensate exchange fight forgive
        hope leave long look pay prepare save search study thank train use vote wait work;
    from: benefit borrow buy choose come differ escape expect get graduate hear hide learn prevent protect
        receive recover return separate steal stop suffer;
    in: act appear arrive believe compete enrol invest involve live major participate perform result
        specialise specialize star stay succeed;
    into: change come divide get go translate turn;
    of: accuse approve consist die dream hear inform remind think;
    on: agree base comment concentrate congratulate count decide depend focus insist rely spend waste work;
    to: adapt add admit apologise apologize apply attend belong complain confess contribute describe explain
        give happen introduce invite lead lend lie listen mention move object prefer react recommend refer
        relate reply respond return say send show speak subscribe suggest talk write;
    with: agree argue chat communicate compare compete cope cover deal disagree fill help live meet mix play
        present provide replace satisfy share speak stay talk work
""")
ADJECTIVES = pairs("""
    about: angry anxious concerned crazy curious disappointed enthusiastic excited happy nervous passionate
        sad sorry sure upset worried;
    at: bad best better excellent good successful surprised;
    by: fascinated impressed shocked surprised surrounded;
    for: appropriate available bad best better closed comfortable convenient dangerous difficult easy enough
        essential famous free good grateful hard helpful important impossible interesting known late
        necessary perfect possible ready responsible sorry special suitable useful;
    from: away different far free;
    in: interested involved located rich situated;
    of: afraid ashamed aware capable composed fond frightened full jealous made proud scared short sure
        tired typical;
    on: based dependent keen;
    to: according accustomed addicted attractive available clear close connected dangerous due equal
        friendly grateful harmful helpful important kind loyal married new next nice opposite polite related
        relevant rude similar strange thanks unkind used useful;
    with: angry bored busy careful covered crowded delighted disappointed familiar happy impressed pleased
        popular satisfied
""")
# By preposition, the nouns that it follows.
NOUNS = pairs("""
    about: advertisement article book complaint detail doubt enquiry feeling film idea information knowledge
        news opinion question story thing truth;
    between: difference relationship;
    for: advertisement apology chance cure demand discount excuse idea medicine money need opportunity
        passion place plan preparation prize proposal reason refund request reservation respect
        responsibility room suggestion ticket time;
    in: belief change course decrease degree difficulty improvement increase interest lesson part rise role;
    of: advantage amount aspect beginning bit care cause chance choice cost couple day disadvantage end
        example fan feeling form front group hour idea instead kind knowledge lack level lot majority means
        member middle minute month number one out pair part period piece plenty possibility price quality
        rest result review side sign size sort source spite top type use variety view way week whole year;
    on: advice discount effect emphasis impact influence information opinion;
    to: access addition alternative answer approach attention attitude change damage entrance forward
        introduction invitation journey key letter reaction regard relation reply response solution thanks
        threat trip visit way welcome;
    with: argument connection contact conversation difficulty experience friend help interview love meeting
        problem relationship touch trouble
""")
# By preposition, the places that it goes before.
PLACES = pairs("""
    at: airport beach beginning bottom camp cinema college concert conference desk door end entrance
        festival home hotel meeting party restaurant school show station stop table theatre top university
        work;
    in: advertisement area article bed bedroom book building cabin car center centre city class classroom
        club competition concert corner country countryside field film flat forest garden hall hill hospital
        house kitchen lesson letter magazine middle mountain newspaper office park photo picture place
        programme queue room school sea shop show sky stadium story street team tent town village world;
    on: beach bike bus coast computer course cover earth farm floor ground holiday internet island journey
        left list map menu page paper phone plane planet radio right road roof screen side stage street
        table television ticket tour train trip tv wall way website
""")
PHRASES = """in_my_opinion into_consideration into_account in_response in_reply in_return in_total
    in_a_hurry in_half in_person in_private in_common in_the_middle at_the_end at_the_beginning on_weekdays
    at_lunchtime at_this_moment at_this_time on_my_holiday for_a_long_time for_some_reason by_credit_card
    in_cash on_the_other_hand on_the_one_hand at_the_moment at_the_same_time in_the_end in_fact on_holiday
    on_vacation on_foot on_time in_time in_advance by_mistake by_chance by_accident on_purpose for_example
    for_instance in_conclusion in_general at_first at_least at_last for_the_first_time on_my_own by_myself
    from_my_point_of_view in_this_way in_the_future in_the_past at_night at_the_weekend at_weekends
    on_a_trip for_a_walk on_business on_the_contrary in_addition in_particular at_the_age in_english
    for_free at_that_time at_that_moment in_my_free_time in_my_spare_time in_charge on_behalf
    for_this_reason in_case by_hand on_average in_public on_sale for_sale at_present in_detail in_contrast
    as_a_result for_a_while"""
MOVING = "go come travel move return fly drive walk ride run take bring get welcome"
DIRECT = """answer approach ask attend call contact discuss enter lack marry mention phone reach resemble
    tell visit affect influence join telephone help thank meet request consider face leave emphasise
    emphasize"""
# By verb, its usual objects.
PARTNERS = pairs("""
    do: activity best business cleaning climbing course damage degree exam exercise experiment favor favour
        harm homework housework job lesson painting photography project research sailing shopping singing
        sport subject surfing swimming task test thing washing work yoga;
    make: appointment arrangement bed cake call change choice comment complaint decision difference dinner
        discovery effort error film friend impression improvement list mess mistake money noise offer plan
        profit progress promise recommendation reservation sense speech suggestion trip video visit;
    take: advantage advice break bus care course decision exam lesson look medicine note part photo
        photograph picture pill place responsibility risk shower taxi test time train trip walk;
    have: accident argument baby breakfast chance coffee conversation day dinner discussion dream drink
        effect evening experience fun holiday idea interview lesson life look lunch meal meeting opportunity
        party problem rest shower time week;
    give: advice answer concert example information opinion presentation refund speech talk;
    pay: attention visit;
    tell: joke lie secret story truth;
    ask: question;
    commit: crime;
    ride: bicycle bike horse;
    wear: clothes coat dress glass hat jacket shoe uniform;
    see: concert film play show;
    attend: class lesson meeting;
    play: basketball football game golf guitar piano role tennis;
    spend: day holiday hour night time week;
    miss: bus chance class flight lesson opportunity plane train;
    earn: living money salary;
    watch: film match programme television tv video;
    gain: experience knowledge weight;
    achieve: aim dream goal;
    meet: friend need people;
    waste: money time;
    solve: problem;
    cause: accident damage pollution problem;
    get: discount job money refund;
    keep: diary promise secret
""")
LOOK_ALIKE = """there,their,they_are your,you_are to,too,two then,than were,where,wear,we_are whose,who_is
    weather,whether quite,quiet lose,loose hole,whole though,thought,through thing,think things,thinks
    of,off affect,effect affects,effects accept,except know,now,no here,hear price,prize prices,prizes
    piece,peace live,leave living,leaving lived,left buy,by,bye write,right week,weak sea,see meet,meat
    form,from bad,bed stuff,staff dessert,desert exiting,exciting diner,dinner cloths,clothes word,world
    fell,feel,fill felt,fell sight,site break,brake principal,principle passed,past sometime,sometimes
    specially,especially with,which witch,which wait,weight hour,our one,won new,knew boarder,border
    costumer,customer costumers,customers beside,besides later,latter plain,plane rise,raise tough,though
    life,like hard,hardly late,lately new,news waist,waste it,if the,they an,and sit,seat"""
OUTINGS = "shopping swimming skiing fishing camping climbing sailing surfing running sightseeing dancing"
RELATIVES = """good,well live,life lives,life die,death die,dead died,dead advise,advice practise,practice
    choose,choice believe,belief complain,complaint succeed,success argue,argument breathe,breath bad,badly"""


def in_one_set(sets: str, one: str, other: str) -> bool:
    """Spaces part the sets, and commas part their words."""
    return one != other and any({one, other} <= set(words.split(",")) for words in listed(sets))
