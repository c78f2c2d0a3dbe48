# Every setting of the workflow. Change one here, or for one run:
#   snakemake --cores 2 --config corpus=gum 'svm={c: [0.1]}'

# The corpus to run, from `corpora` below. Results go to results/<corpus>/.
corpus: sample
# Train on this corpus's train split instead, and score on the dev and test of `corpus`.
train_on: null
# A directory that contains gum/, a copy of GUM V12.2. Without it, that is downloaded once.
data_dir: null

corpora:
  sample: {format: typed, labels_by: model}
  gum: {format: gum, shards: 2}
  # mine:
  #   format: conllu        # conllu, conll2012, ptb, typed, table, nxt, muc, text, …
  #   folder: my/corpus
  #   # Patterns for paths or names under `folder`. Without `splits`, the subdirectories train,
  #   # dev and test are used; without those, a seeded split into train and test, 117 to 30.
  #   splits: {train: ["train/*"], dev: ["dev/*"], test: ["test/*"]}
  #   shards: 1             # Jobs for each stage of the train split.
  #   labels_by: human      # human, model or heuristic, for the report.

# gold: the corpus's own trees, where it has them. auto: always spaCy's.
syntax: gold

knowledge:
  # A file of ReVerb extractions for rule 12. Without it, WordNet's meronyms serve.
  reverb: null
  # reachability: a whole lies at most `depth` steps above its part. clusters: as in the paper.
  part_whole: reachability
  depth: 1
  # How many sentences back rules 12 and 14 look; null for the whole text.
  window: 1

# The rules that apply, in order, from src/givenness/features/rules.py.
rules:
  - participant
  - anaphoric_you_or_they
  - you_or_they
  - indefinite_pronoun
  - anaphoric_or_repeated
  - relative_that
  - it_this_or_that
  - unresolved_pronoun
  - coordination
  - set_cue_or_same_head
  - value
  - part_of_a_whole
  - possessed
  - frame_argument
  - related_to_a_verb
  - named_or_definite
  - seen_in_training
  - otherwise

# Feature groups, from src/givenness/features/groups/. `svm` uses `paper` and `extra`.
features:
  paper: [unigrams, markables, markable_predictions, rule_conditions, rule_predictions]
  extra: [syntax, discourse]
  # The lexico-syntactic system of Table 7.
  baseline: [nissim, unigrams, parse_tree]

svm:
  # ovr: one against the rest. crammer_singer: the paper's formulation, and much slower.
  solver: ovr
  # The weight of rare classes: from 0, as in the paper, to 1, the inverse of their frequency.
  balance: 0.25
  # C is chosen among these on dev.
  c: [0.01, 0.03, 0.1]

# Uryupina's classifiers: see docs/reference/uryupina.md.
uryupina:
  # Feature groups, from src/givenness/features/uryupina/. The paper has the first three.
  groups: [syntactic, context, definite_probability, names, repetition]
  # The train texts of this genre serve for leave-one-out.
  genre: news
  counts:
    # The sources for single words and for longer phrases: web1t, nltk, text:PATH for your own
    # corpus, ngrams:PATH for lines of phrase and count, or infinigram, which SENDS the noun
    # phrases of the corpus to the server below.
    heads: web1t
    phrases: nltk
    infinigram:
      url: https://api.infini-gram.io/
      index: v4_rpj_llama_s4
      queries_per_second: 10
      timeout_seconds: 30
      attempts: 6
      backoff_seconds: 1
  learner:
    name: ripper  # Or wittgenstein, which is hundreds of times slower and has no settings.
    loss_ratio: 0.3  # The cost of missing a new phrase, over that of calling an old one new.
    # Inner five-fold cross-validation chooses among these.
    grid:
      class_order: [rare_first, frequent_first]
      negation: [true, false]
      simplification: [1, 2]
      min_coverage: [2, 4]
    unique_loss_ratios: [1, 0.3, 3]
    starts: 5  # The final fit keeps the shortest of this many rule sets.
  # These corpora are too small to tune on, and take the first value of each list above.
  untuned: [sample]
  # The loss ratios of the precision-recall plot and of the pre-filter.
  curve: [0.03, 0.1, 0.3, 1, 3]

neural:
  # The model that is scored as `neural` and labels collections: fast, accurate or a model file.
  model: fast
  # A directory that holds that model's pretrained encoder. Without it, that is downloaded once.
  encoder: null
  # The rest is for training: see docs/guides/training.md. Models go to results/<corpus>/neural/.
  generated_documents: 40000  # The pool of generated English that training draws from.
  fiction: null  # A directory that holds litbank/ and pdnc/, whose chains are learned too.
  # The target `train_neural` writes model.safetensors. These settings suit two cores.
  training:
    encoder: FacebookAI/roberta-base  # A BERT or RoBERTa: a name on huggingface.co, or a directory.
    layers: 7                 # How many of its layers are kept. Time to label is about proportional.
    frozen_layers: 2          # The lowest ones are not trained.
    window_size: 256          # The tokens encoded at once, at most 320,
    context_size: 0           # and the earlier tokens that precede them as context.
    linker_width: 1           # A multiple of the linker's default sizes.
    rank: 32                  # Of the LoRA adapters; null trains every weight.
    epochs: 4
    batch_words: 1000
    learning_rate: 0.001
    encoder_rate_factor: 1    # The encoder's learning rate is this multiple of the above.
    dropout: 0.1
    head_dropout: null        # Above the encoder; null for the same as in it.
    token_dropout: 0          # The share of tokens that are masked.
    label_smoothing: 0
    generated_share: 0.15     # Words of generated English for each word of the corpus,
    fiction_share: 0.3        # and words of `fiction`.
    seed: 0
    device: cpu               # or cuda
  # The target `train_teacher` writes teacher.safetensors. `accurate` began with these settings.
  teacher:
    encoder: FacebookAI/roberta-large
    layers: 20
    frozen_layers: 0
    window_size: 320
    context_size: 0
    linker_width: 1
    rank: 48
    epochs: 10
    batch_words: 3000
    learning_rate: 0.0015
    encoder_rate_factor: 1
    dropout: 0.1
    head_dropout: null
    token_dropout: 0
    label_smoothing: 0
    generated_share: 0.15
    fiction_share: 0.3
    seed: 0
    device: cpu
  # The target `label_unlabelled` has a teacher label plain text.
  unlabelled:
    source: null              # A file or directory, in the formats that `annotate` reads.
    teacher: null             # null trains the one above; or accurate, or a model file.
    other_teachers: []        # Model files on the same encoder, whose scores are averaged with it.
    shards: 16
    device: cpu
  # The target `train_student` writes student.safetensors. `fast` began with these settings.
  # The student first learns the teacher's labels,
  student:
    encoder: sentence-transformers/all-MiniLM-L12-v2
    layers: 8                 # The top layers of a sentence encoder say little of each word.
    frozen_layers: 0
    window_size: 256
    context_size: 0
    linker_width: 1
    rank: null
    epochs: 3
    batch_words: 16000        # For millions of words. With less text, use 3000.
    learning_rate: 0.0015
    encoder_rate_factor: 0.5
    dropout: 0
    head_dropout: null
    token_dropout: 0
    label_smoothing: 0
    generated_share: 0.04
    fiction_share: 0.03
    seed: 0
    device: cpu
  # and is then tuned on the corpus.
  tuning:
    rank: null
    epochs: 1
    batch_words: 3000
    learning_rate: 0.0004
    encoder_rate_factor: 0.4
    dropout: 0
    head_dropout: null
    token_dropout: 0
    label_smoothing: 0
    generated_share: 0.15
    fiction_share: 0.3
    replay_share: 0           # Teacher-labelled words for each word of the corpus.
    seed: 0
    device: cpu

# The target `collection` labels many documents with the neural model: see docs/guides/collections.md.
collection:
  # A file, or a directory of files, in the formats that `givenness annotate` reads.
  source: null
  # Results go to results/collections/<name>/. The default is the source's name.
  name: null
  # A changed document relabels its shard; a change of this number relabels them all.
  # Give each core a few, and each shard at most some ten million words.
  shards: 16
  # Replace results even if they came from another source, or a file has become unreadable.
  overwrite: false
  # The rest are the input options of `annotate`: see docs/reference/input.md.
  format: null          # For every file. By default, its content and suffix decide.
  encoding: utf-8       # For files without a byte-order mark.
  speakers: []          # The speaker labels of plain text. By default, they are inferred.
  tiers: []             # The tiers to read from TextGrid, ELAN and CHAT files.
  sheets: []            # The sheets to read from a workbook that has several tables.
  columns: {}           # The columns of a table of turns, as in {text: utterance}.
  merge_files: null     # Whether to merge one file for each speaker. By default, times decide.
  check_language: true  # Refuse text that is not English.

evaluation:
  resamples: 1000  # For bootstrap intervals.
  alpha: 0.05

# The name under which the target `keep` stores a run.
name: null
