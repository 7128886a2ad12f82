// The class library has expanded the key and keeps each mode's state, which OpenSSL's fast AES cannot be given.

#include "jdk/KnownFields.h"
#include "jdk/intrinsics/Ciphers.h"
#include "jdk/intrinsics/LeafIntrinsic.h"

#include <immintrin.h>

#pragma clang attribute push([[gnu::target("aes,ssse3")]], apply_to = function)

namespace hunch::jdk {

namespace {

using Block = __m128i;

enum class Direction : uint8_t { Encrypt, Decrypt };

constexpr std::string_view kAes = "com/sun/crypto/provider/AESCrypt";
constexpr int32_t kBlockBytes = sizeof(Block);
/// A round takes several cycles, in which those of other blocks can start.
constexpr int kLanes = 8;

Block load(const void* from) { return _mm_loadu_si128(static_cast<const Block*>(from)); }
void store(void* to, Block block) { _mm_storeu_si128(static_cast<Block*>(to), block); }

template <Direction Way>
class Aes {
public:
  explicit Aes(const Object* cipher) {
    Array& words = *known::aesKeys.array(cipher);
    rounds_ = (words.length() / 4) - 1;
    // The library's words are big-endian, and it keeps the last key for decrypting in front.
    const Block swapBytes = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    for (int round = 0; round <= rounds_; ++round) {
      const int row = Way == Direction::Encrypt ? round : round == rounds_ ? 0 : round + 1;
      keys_[round] = _mm_shuffle_epi8(load(words.data<Block>() + row), swapBytes);
    }
  }

  template <int Count>
  [[gnu::always_inline]] void apply(Block (&blocks)[Count]) const {
    constexpr bool kEncrypts = Way == Direction::Encrypt;
    for (Block& block : blocks) block ^= keys_[0];
    for (int round = 1; round < rounds_; ++round)
      for (Block& block : blocks)
        block = kEncrypts ? _mm_aesenc_si128(block, keys_[round]) : _mm_aesdec_si128(block, keys_[round]);
    for (Block& block : blocks)
      block = kEncrypts ? _mm_aesenclast_si128(block, keys_[rounds_]) : _mm_aesdeclast_si128(block, keys_[rounds_]);
  }

  Block operator()(Block block) const {
    Block one[] = {block};
    apply(one);
    return one[0];
  }

  /// For a mode whose blocks do not wait for each other. `before` gives the cipher's input for a block of the text, and
  /// `after` makes the result from the cipher's output and that block. The target may be the source.
  template <class Before, class After>
  void applyToEach(const uint8_t* source, uint8_t* target, int32_t blocks, Before before, After after) const {
    int32_t done = 0;
    for (; blocks - done >= kLanes; done += kLanes) applyAt<kLanes>(source, target, done, before, after);
    for (; done < blocks; ++done) applyAt<1>(source, target, done, before, after);
  }

private:
  template <int Count, class Before, class After>
  void applyAt(const uint8_t* source, uint8_t* target, size_t first, Before& before, After& after) const {
    Block blocks[Count];
    for (size_t i = 0; i < Count; ++i) blocks[i] = before(load(source + ((first + i) * kBlockBytes)));
    apply(blocks);
    for (size_t i = 0; i < Count; ++i) {
      const size_t at = (first + i) * kBlockBytes;
      store(target + at, after(blocks[i], load(source + at)));
    }
  }

  Block keys_[15];
  int rounds_;
};

template <Direction Way>
int32_t cryptBlock(Thread&, Object* cipher, Array* source, int32_t from, Array* target, int32_t to) {
  if (!hasElements(source, from, kBlockBytes) || !hasElements(target, to, kBlockBytes)) return 0;
  store(target->data<uint8_t>() + to, Aes<Way>(cipher)(load(source->data<uint8_t>() + from)));
  return 1;
}

template <Direction Way>
void cryptEcb(Object*, const Object* cipher, const uint8_t* source, uint8_t* target, int32_t count) {
  Aes<Way>(cipher).applyToEach(
      source, target, count / kBlockBytes, [](Block text) { return text; }, [](Block output, Block) { return output; });
}

void encryptCbc(Object* mode, const Object* cipher, const uint8_t* source, uint8_t* target, int32_t count) {
  const Aes<Direction::Encrypt> aes(cipher);
  auto* kept = known::cbcChain.array(mode)->data<uint8_t>();
  Block chain = load(kept);
  for (int32_t at = 0; count - at >= kBlockBytes; at += kBlockBytes) {
    chain = aes(chain ^ load(source + at));
    store(target + at, chain);
  }
  store(kept, chain);
}

void decryptCbc(Object* mode, const Object* cipher, const uint8_t* source, uint8_t* target, int32_t count) {
  auto* kept = known::cbcChain.array(mode)->data<uint8_t>();
  Block chain = load(kept);
  Aes<Direction::Decrypt>(cipher).applyToEach(
      source, target, count / kBlockBytes, [](Block text) { return text; },
      [&](Block output, Block text) { return output ^ std::exchange(chain, text); });
  store(kept, chain);
}

Block reverseBytes(Block block) {
  return _mm_shuffle_epi8(block, _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
}

/// A call may begin and end inside a block. The pad is the encrypted counter of that block.
void cryptCtr(Object* mode, const Object* cipher, const uint8_t* source, uint8_t* target, int32_t count) {
  const Aes<Direction::Encrypt> aes(cipher);
  auto* kept = known::ctrCounter.array(mode)->data<uint8_t>();
  auto* pad = known::ctrPad.array(mode)->data<uint8_t>();
  auto counter = std::bit_cast<__uint128_t>(reverseBytes(load(kept)));
  const auto nextCounter = [&](Block) { return reverseBytes(std::bit_cast<Block>(counter++)); };
  int32_t used = known::ctrPadUsed.get(mode);
  int32_t at = 0;
  const auto usePad = [&] {
    for (; at < count && used < kBlockBytes; ++at) target[at] = source[at] ^ pad[used++];
  };

  usePad();
  const int32_t blocks = (count - at) / kBlockBytes;
  aes.applyToEach(source + at, target + at, blocks, nextCounter,
                  [](Block output, Block text) { return output ^ text; });
  at += blocks * kBlockBytes;
  if (at < count) {
    store(pad, aes(nextCounter({})));
    used = 0;
    usePad();
  }
  known::ctrPadUsed.set(mode, used);
  store(kept, nextCounter({}));
}

/// The callers have checked the ranges. A mode with another cipher is left to the library.
template <auto Crypt>
int32_t attemptMode(Thread&, Object* mode, Array& source, int32_t from, int32_t count, Array& target, int32_t to) {
  const Object* cipher = known::modeCipher.get(mode);
  if (classOf(cipher).name != kAes) return 0;
  Crypt(mode, cipher, source.data<uint8_t>() + from, target.data<uint8_t>() + to, count);
  return count;
}

} // namespace

} // namespace hunch::jdk

#pragma clang attribute pop

void hunch::jdk::addAesIntrinsics(codegen::Intrinsics& intrinsics) {
  if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("ssse3")) return;
  using enum Direction;
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  constexpr codegen::Intrinsic kAttempt = {codegen::Intrinsic::Kind::Attempt};
  addLeaf<cryptBlock<Encrypt>, kWrites>(intrinsics, kAes, "implEncryptBlock", "([BI[BI)V", kAttempt);
  addLeaf<cryptBlock<Decrypt>, kWrites>(intrinsics, kAes, "implDecryptBlock", "([BI[BI)V", kAttempt);

  constexpr std::string_view kEcb = "com/sun/crypto/provider/ElectronicCodeBook";
  constexpr std::string_view kCbc = "com/sun/crypto/provider/CipherBlockChaining";
  constexpr std::string_view kCtr = "com/sun/crypto/provider/CounterMode";
  constexpr std::string_view kOfMode = "([BII[BI)I";
  addLeaf<attemptMode<cryptEcb<Encrypt>>, kWrites>(intrinsics, kEcb, "implECBEncrypt", kOfMode, kAttempt);
  addLeaf<attemptMode<cryptEcb<Decrypt>>, kWrites>(intrinsics, kEcb, "implECBDecrypt", kOfMode, kAttempt);
  addLeaf<attemptMode<encryptCbc>, kWrites>(intrinsics, kCbc, "implEncrypt", kOfMode, kAttempt);
  addLeaf<attemptMode<decryptCbc>, kWrites>(intrinsics, kCbc, "implDecrypt", kOfMode, kAttempt);
  addLeaf<attemptMode<cryptCtr>, kWrites>(intrinsics, kCtr, "implCrypt", kOfMode, kAttempt);
}
