#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "lib/base/errors.h"
#include "lib/base/packing.h"
#include "lib/base/threads.h"
#include "lib/corpus/packed_forest.h"
#include "lib/formats/input.h"
#include "lib/formats/pipeline/split_input.h"
#include "lib/formats/read_corpus.h"

namespace sentei {
namespace {

std::string dump_records(const Forest& forest) {
  std::string dump;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    const ClassId class_id = forest.class_of(record);
    dump += fmt::format("{} {} d{} [{}]", forest.number(record), forest.id(record),
                        forest.document(record),
                        class_id == kNone ? "" : forest.classes().text(class_id));
    for (const NodeId node : forest.nodes(record)) {
      const auto [begin, end, number] = forest.span(node);
      dump += fmt::format(" {}/{}@{}:{}", forest.labels().text(forest.label(node)),
                          forest.subtree_size(node), forest.position(node),
                          forest.text(record).substr(begin, end - begin));
    }
    dump += '\n';
  }
  return dump;
}

/// All that `reader` makes of a file with this text, a record a line, or the error.
std::string read_file(const std::string& text,
                      const std::function<Corpus(const std::string&)>& reader) {
  const std::string path = fmt::format("{}sentei-{}", testing::TempDir(), ::getpid());
  std::ofstream(path) << text;
  std::string dump;
  try {
    const Corpus corpus = reader(path);
    dump = dump_records(corpus.forest) +
           corpus.first_skipped.substr(corpus.skipped > 0 ? path.size() : 0);
  } catch (const Error& error) {
    dump = std::string(error.what()).substr(path.size());
  }
  std::remove(path.c_str());
  return dump;
}

std::string read(const std::string& text, ReadOptions options, std::size_t threads = 1) {
  options.keep_text = true;
  return read_file(text, [&](const std::string& path) {
    Corpus corpus;
    with_threads(threads, [&] { corpus = read_corpus({path}, options); });
    return corpus;
  });
}

/// Reads each portion alone, places them, and joins the parts of a second reading.
Corpus read_in_portions(const std::string& path, const ReadOptions& options, std::size_t count,
                        std::size_t& filled) {
  const SplitInput input({path}, options);
  std::vector<Portion> portions = input.cut(count);
  std::vector<ReadingPlace> ends;
  filled = 0;
  for (const Portion& portion : portions) {
    PartReader reader(portion, 1);
    try {
      while (reader.next()) {
      }
    } catch (const Error&) {  // The second reading meets it again, and knows its line.
    }
    ends.push_back(reader.place());
    filled += reader.place().records > 0 ? 1 : 0;
  }
  input.place(portions, ends);

  ReadingReport report;
  ForestBuilder builder({"form"}, true);
  for (const Portion& portion : portions) {
    PartReader reader(unpack<Portion>(pack(portion)), 20);
    while (const std::optional<Forest> part = reader.next())
      unpack_records(pack_forest(*part), builder);
    report.add(unpack<ReadingReport>(pack(reader.report())));
  }
  report.check(input.whole());
  return {report, std::move(builder).finish()};
}

/// `start` and many copies of `text` are cut all over, also with CR LF, and with `fault` after
/// them.
void expect_portions_read_as_whole(const std::string& start, const std::string& text,
                                   const std::string& fault, ReadOptions options) {
  options.keep_text = true;
  options.chunk_bytes = 300;
  std::string body = start;
  while (body.size() < 4000) body += text;
  std::string with_returns;
  for (const char c : body) with_returns += c == '\n' ? "\r\n" : std::string(1, c);
  const std::string faulty = body + fault + text;
  ASSERT_NE(read(faulty, options), read(body + text, options));
  for (const std::string& whole : {body, with_returns, faulty}) {
    const std::string expected = read(whole, options);
    for (std::size_t count = 1; count < 40; ++count) {
      std::size_t filled = 0;
      const auto reader = [&](const std::string& path) {
        return read_in_portions(path, options, count, filled);
      };
      ASSERT_EQ(read_file(whole, reader), expected) << "in " << count << " portions";
      // Declared columns may change further down, so one task must read such a file.
      EXPECT_GE(filled, holds(start, "global.columns") ? 1 : std::min<std::size_t>(count, 8));
    }
  }

  std::string saved;
  HeldCorpus(Input{{NamedText{"a", std::make_shared<const std::string>(body)}}},
             {.format = options.format})
      .save([&](std::string_view bytes) { saved += bytes; });
  for (const std::size_t count : {1, 7, 39}) {
    std::size_t filled = 0;
    const auto reader = [&](const std::string& path) {
      return read_in_portions(path, options, count, filled);
    };
    EXPECT_EQ(read_file(saved, reader), read(body, options))
        << "saved, in " << count << " portions";
    EXPECT_GE(filled, std::min<std::size_t>(count, 7));
  }
}

/// Chunks may be cut anywhere, so each sample is read with every small chunk size.
void expect_reads_as(const std::string& text, ReadOptions options, const std::string& expected) {
  EXPECT_EQ(read(text, options), expected);
  for (options.chunk_bytes = 1; options.chunk_bytes < 70; ++options.chunk_bytes) {
    ASSERT_EQ(read(text, options, 3), expected) << "in chunks of " << options.chunk_bytes;
  }
}

TEST(Reading, ConlluKeepsIdsDocumentsClassesAndWordsAsWritten) {
  expect_reads_as(
      "# newdoc\r\n# meta::genre = news\r\n\r\n"
      "# sent_id = s1\r\n# text = del  sol\r\n"
      "1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
      "1\tde\t_\t_\t_\t_\t3\tcase\t_\t_\r\n"
      "2\tel\t_\t_\t_\t_\t3\tdet\t_\t_\r\n"
      "3\tsol\t_\t_\t_\t_\t0\troot\t_\t_\r\n\r\n"
      "1\tcycle\t_\t_\t_\t_\t1\tdep\t_\t_\n \n"
      "1\tstill\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
      "# newdoc id = second\n"
      "1\tfin\t_\t_\t_\t_\t0\troot\t_\t_",
      {.skip_invalid = true, .class_key = "meta::genre"},
      "1 s1 d2 [news] sol/3@3:sol de/1@1:del el/1@2:del\n"
      "3 3 d2 [news] still/1@1:still\n"
      "4 4 d3 [] fin/1@1:fin\n"
      ":11: record 2: the heads form a cycle through 'cycle'");
}

TEST(Reading, BracketsTakeManyLayouts) {
  expect_reads_as(
      "; a comment (\n( (S (NN tea)\n\n    (VB is)) )\n(a)(b (c))\n+1 (x(y))\n"
      "two words\t(z)\n  (i\n   (j))\n",
      {},
      "1 1 d1 [] S/5@0: NN/2@0: tea/1@1:tea VB/2@0: is/1@2:is\n"
      "2 2 d1 [] a/1@1:a\n"
      "3 3 d1 [] b/2@1:b c/1@2:c\n"
      "4 4 d1 [+1] x/2@1:x y/1@2:y\n"
      "5 5 d1 [two words] z/1@1:z\n"
      "6 6 d1 [] i/2@1:i j/1@2:j\n");
}

TEST(Reading, AnOpenTreeDoesNotSwallowTheNext) {
  const std::string fault =
      ":1: record 1: this tree lacks a ')'; its later lines must be indented, and a bracket that "
      "is a word written as -LRB-";
  expect_reads_as("(a (b)\n(c)\n", {.skip_invalid = true}, "2 2 d1 [] c/1@1:c\n" + fault);
  expect_reads_as("+1 (a (b)\n-1 (c))\n", {.format = "brackets"}, fault);
}

TEST(Reading, CabochaLinksMorphemesToTheContentWord) {
  expect_reads_as(
      "EOS\n* 0 1D 0/1 0.0\n猫\t名詞\nが\t助詞\n* 1 -1D 1/2 "
      "0.0\nお\t接頭詞\n寝\t動詞\nた\t助動詞\nEOS\n",
      {.format = "cabocha", .unit = "morpheme"},
      "1 1 d1 [] た/5@5:た 寝/4@4:寝 が/2@2:が 猫/1@1:猫 お/1@3:お\n");
}

TEST(ReadingInPortions, ConlluKeepsColumnsAndTheCommentsOfDocuments) {
  expect_portions_read_as_whole("# global.columns = ID FORM HEAD DEPREL\n", "1\ta\t0\troot\n\n",
                                "1\tno\t7\tdep\n\n", {.format = "conllu"});
  const std::string start = "\xEF\xBB\xBF";
  const std::string sentence =
      "1\ta\t_\t_\t_\t_\t2\tdet\t_\t_\n2\trose\t_\t_\t_\t_\t0\troot\t_\t_\n\n";
  std::string text;
  for (const char* genre : {"news", "fiction", "blog"}) {
    text += fmt::format("# newdoc\n# meta::genre = {}\n\n# label = {}\n\n", genre, genre[0]);
    for (int i = 0; i < 7; ++i) text += sentence;
  }
  const std::string fault = "# sent_id = bad\n1\tno\t_\t_\t_\t_\t7\tdep\t_\t_\n\n";
  expect_portions_read_as_whole(start, text, fault, {.format = "conllu"});
  expect_portions_read_as_whole(start, text, fault,
                                {.format = "conllu",
                                 .skip_invalid = true,
                                 .where = {"meta::genre!=blog"},
                                 .class_key = "meta::genre",
                                 .requires_classes = true});
}

TEST(ReadingInPortions, OtherFormatsAreCutBetweenRecords) {
  expect_portions_read_as_whole("; a comment\n", "( (S (NN tea)\n\n    (VB is)) )\n(a)(b (c))\n",
                                "(a (b)\n", {});
  expect_portions_read_as_whole("",
                                "* 0 1D 0/0 0.0\n猫\t名詞\n* 1 -1D 0/0 0.0\n寝\t動詞\nEOS\nEOS\n",
                                "* 0 5D 0/0 0.0\n犬\t名詞\nEOS\n", {.format = "cabocha"});
  expect_portions_read_as_whole("", "t # 0\nv 0 C\nv 1 O\ne 0 1 single\n", "t # 1\ne 0 9 x\n",
                                {.view = View::kGraphs});
  expect_portions_read_as_whole("@CONVERTED_FROM_TEXT\n", "1 2 3\n\n# no record\n4 5\n", "6 \xFF\n",
                                {.view = View::kSets});
}

TEST(Reading, KnowsWhichDocumentsWereMarked) {
  const std::string word = "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n\n";
  std::string text = word + "# newdoc\n";
  for (int i = 0; i < 40; ++i) text += word;
  for (const std::size_t portions : {1, 5}) {
    std::string marks;
    read_file(text, [&](const std::string& path) {
      std::size_t filled = 0;
      Corpus corpus = read_in_portions(path, {.keep_text = true}, portions, filled);
      for (RecordId record = 0; record < corpus.forest.record_count(); ++record)
        marks += corpus.forest.in_marked_document(record) ? 'm' : '-';
      EXPECT_TRUE(corpus.sizes.marks_documents);
      return corpus;
    });
    EXPECT_EQ(marks, '-' + std::string(40, 'm'));
  }
}

}  // namespace
}  // namespace sentei
