{-# LANGUAGE ScopedTypeVariables #-}

-- | Times the introselect of vector-algorithms on pinned vectors.
-- external.ts describes the arguments and the jobs, and peer-process.ts the replies.
module Main (main) where

import Control.Monad (forM, forM_, unless, void, when)
import Data.Int (Int32, Int64)
import qualified Data.Vector.Algorithms.Intro as Intro
import qualified Data.Vector.Storable as V
import qualified Data.Vector.Storable.Mutable as M
import Foreign (Ptr, Storable, alignPtr, minusPtr, sizeOf, withArrayLen)
import Foreign.C.Types (CInt (..), CSize (..))
import GHC.Clock (getMonotonicTimeNSec)
import System.Environment (getArgs)
import System.IO (hFlush, hGetBuf, hPutBuf, hSetBinaryMode, isEOF, stdin, stdout)

foreign import ccall unsafe "madvise" madvise :: Ptr a -> CSize -> CInt -> IO CInt

-- | A vector on huge pages, as the other contenders have. 14 is Linux's MADV_HUGEPAGE.
newHuge :: forall a. Storable a => Int -> IO (M.IOVector a)
newHuge count = do
  vector <- M.unsafeNew count
  let bytes = count * sizeOf (undefined :: a)
  when (bytes >= 4 * 1024 * 1024) . M.unsafeWith vector $ \start -> do
    let page = alignPtr start 4096
    void (madvise page (fromIntegral (bytes - minusPtr page start)) 14)
  pure vector

-- | Inlined at each element type: without that, select would go through dictionaries.
{-# INLINE race #-}
race :: forall a. (Storable a, Ord a) => (a -> Double) -> Int -> Int -> Int -> IO [Double]
race toDouble rows n k = do
  source <- newHuge (rows * n) :: IO (M.IOVector a)
  work <- newHuge (rows * n)
  _ <- M.unsafeWith source $ \start -> hGetBuf stdin start (rows * n * sizeOf (undefined :: a))
  M.copy work source
  start <- getMonotonicTimeNSec
  -- Its select takes a count, and leaves that many least elements in front, in any order.
  forM_ [0 .. rows - 1] $ \row -> Intro.select (M.slice (row * n) n work) (k + 1)
  end <- getMonotonicTimeNSec
  answers <- forM [0 .. rows - 1] $ \row -> V.maximum <$> V.freeze (M.slice (row * n) (k + 1) work)
  pure (fromIntegral (end - start) : map toDouble answers)

main :: IO ()
main = do
  "select" : kind : sizes <- getArgs
  let [rows, n, k] = map read sizes
      turn = case kind of
        "Int32" -> race (fromIntegral :: Int32 -> Double) rows n k
        "Int" -> race (fromIntegral :: Int64 -> Double) rows n k
        _ -> race id rows n k
      serve = isEOF >>= \isOver -> unless isOver $ do
        reply <- turn
        withArrayLen (fromIntegral (length reply) : reply) $ \count start -> hPutBuf stdout start (8 * count)
        hFlush stdout
        serve
  hSetBinaryMode stdin True
  serve
